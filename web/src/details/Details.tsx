import "./details.css";
import { Microscope } from "../microscope/Microscope";
import type { Game, Panel } from "../play/game";
import { progressIn } from "../progress/store";
import { moveWithArrows } from "../ui/arrowKeys";
import { Dialog } from "../ui/Dialog";
import { Compare } from "./Compare";
import { Findings } from "./Findings";
import { MoreCharts } from "./MoreCharts";
import { Why } from "./Why";

const TITLES: Record<Panel, string> = {
  findings: "Findings",
  charts: "Errors and charts",
  microscope: "Microscope",
  why: "Why?",
  compare: "Every combination",
};

export function Details({ game, panel }: { game: Game; panel: Panel }) {
  const result = game.run.result.value;
  const panels: Panel[] = result ? ["findings", "charts", "microscope"] : [];
  if (panel === "why" || offersWhy(game)) panels.push("why");
  panels.push("compare");
  return (
    <Dialog title="A closer look" wide onClose={() => game.show(null)}>
      <div class="tabs" role="tablist" aria-label="Ways to look" onKeyDown={moveWithArrows}>
        {panels.map((each) => (
          <button
            key={each}
            type="button"
            role="tab"
            aria-selected={each === panel}
            onClick={() => game.show(each)}
          >
            {TITLES[each]}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={TITLES[panel]}>
        {panel === "findings" && result && <Findings game={game} result={result} />}
        {panel === "charts" && result && <MoreCharts game={game} result={result} />}
        {panel === "microscope" && result && (
          <Microscope description={game.editor.description.value} result={result} />
        )}
        {panel === "why" && <Why game={game} />}
        {panel === "compare" && <Compare game={game} />}
      </div>
    </Dialog>
  );
}

/** In a level "Why?" gives the answer away, so it waits for the last hint or a win. */
function offersWhy({ level }: Game): boolean {
  if (level === null) return true;
  const { won, hints } = progressIn(level.id);
  return won || hints >= level.hints.length;
}
