import "./codex.css";
import { useState } from "preact/hooks";
import { catalog, nameOf, wordByKey } from "../app/catalog";
import { progress } from "../progress/store";
import type { Card } from "../protocol/catalog";
import { Heading } from "../ui/Heading";
import { CardDialog } from "./CardDialog";

/** The map of methods and failures. Each card hangs from the one that it differs least from. */
export function Codex() {
  const [opened, open] = useState<Card | null>(null);
  const found = new Set(progress.value.cards);
  const count = catalog.cards.filter(({ id }) => found.has(id)).length;

  const branches = (parent: string | null) => {
    const cards = catalog.cards.filter((card) => card.parent === parent);
    if (cards.length === 0) return null;
    return (
      <ul>
        {cards.map((card) => (
          <li key={card.id}>
            <div class="codex-stop">
              {parent !== null && <Edge words={card.differs_by} />}
              <button
                type="button"
                class="codex-card"
                data-card={card.id}
                data-kind={card.kind}
                data-found={found.has(card.id)}
                onClick={() => open(card)}
              >
                <span class="eyebrow">{card.kind}</span>
                {found.has(card.id) ? card.name : "Not found yet"}
              </button>
            </div>
            {branches(card.id)}
          </li>
        ))}
      </ul>
    );
  };

  return (
    <main class="codex stack">
      <Heading text="Codex" />
      <p>
        You have found <strong>{count}</strong> of {catalog.cards.length} cards. Each line names the
        word that turns one card into the next. Win levels, and fail them in new ways, to fill the
        map.
      </p>
      <div class="codex-map">{branches(null)}</div>
      {opened && (
        <CardDialog card={opened} found={found.has(opened.id)} onClose={() => open(null)} />
      )}
    </main>
  );
}

/** A failure that no word separates from its method is one that the method has as it is. */
function Edge({ words }: { words: string[] }) {
  if (words.length === 0) return <span class="codex-edge">can fail by</span>;
  return (
    <span class="codex-edge" data-role={wordByKey(words[0])?.role ?? "plain"}>
      {words.map((key) => nameOf(key)).join(" + ")}
    </span>
  );
}
