import { useState } from "preact/hooks";
import { catalog, levels } from "../app/catalog";
import { Equation } from "../microscope/Equation";
import type { Card } from "../protocol/catalog";
import { Sentence } from "../sentence/Sentence";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";

const LABELS = {
  method: { benefit: "What it gains", cost: "What it costs" },
  failure: { benefit: "What it looks like", cost: "What repairs it" },
};

interface Props {
  card: Card;
  found: boolean;
  onClose: () => void;
}

export function CardDialog({ card, found, onClose }: Props) {
  const [peeking, setPeeking] = useState(false);
  const level = levels.value.find(({ cards }) => cards.includes(card.id));
  if (!found && !peeking) {
    return (
      <Dialog title={`A ${card.kind} that you haven’t met`} onClose={onClose}>
        <div class="stack">
          <p>Cards turn up as you play the levels, or when you build them in the workbench.</p>
          <p class="row">
            {level && (
              <a class="button button-main" href={`#/${level.id}`}>
                Find it in “{level.title}”
              </a>
            )}
            <button type="button" onClick={() => setPeeking(true)}>
              Show it anyway
            </button>
          </p>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog key="card" title={card.name} onClose={onClose}>
      <div class="codex-detail stack">
        <Sentence
          words={catalog.words}
          settings={card.settings}
          shows={(key) => card.words.includes(key)}
        />
        <Equation lines={card.equation} />
        <dl class="stack">
          {(["benefit", "cost"] as const).map((part) => (
            <div key={part}>
              <dt class="eyebrow">{LABELS[card.kind][part]}</dt>
              <dd>
                <Prose text={card[part]} />
              </dd>
            </div>
          ))}
          <div>
            <dt class="eyebrow">Source</dt>
            <dd>{card.source}</dd>
          </div>
        </dl>
        <p>
          <a class="button button-main" href={card.link}>
            Open in the workbench
            <Icon name="next" />
          </a>
        </p>
      </div>
    </Dialog>
  );
}
