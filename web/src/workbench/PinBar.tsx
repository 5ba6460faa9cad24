import { CsvButton } from "../details/CsvButton";
import type { Game } from "../play/game";
import type { RunResult } from "../protocol/results";
import { Icon } from "../ui/Icon";
import { pin, pinnedOn } from "./pin";

function caption({ method, metrics, metric }: RunResult): string {
  return `${method}, ${metrics[metric].text}`;
}

export function PinBar({ game }: { game: Game }) {
  const { world } = game.start;
  const result = game.run.result.value;
  const pinned = pinnedOn(world);
  const runs = [pinned, result === pinned ? null : result].filter((run) => run !== null);
  if (runs.length === 0) return null;
  return (
    <div class="pin-bar">
      {pinned && (
        <p>
          <strong>A</strong> {caption(pinned)}
          {runs[1] ? (
            <>
              {" "}
              <strong>B</strong> {caption(runs[1])}
            </>
          ) : (
            ". Change a word and run it as B."
          )}
        </p>
      )}
      {result && result !== pinned && (
        <button type="button" onClick={() => pin(world, result)}>
          <Icon name="pin" />
          Pin as A
        </button>
      )}
      {pinned && (
        <>
          <button type="button" class="button-quiet" onClick={() => game.editor.load(pinned.link)}>
            Load A
          </button>
          <button type="button" class="button-quiet" onClick={() => pin(world, null)}>
            Unpin
          </button>
        </>
      )}
      <CsvButton runs={runs} />
    </div>
  );
}
