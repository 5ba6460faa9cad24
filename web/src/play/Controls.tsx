import { useRef } from "preact/hooks";
import { fullAddress } from "../app/links";
import { CopyButton } from "../ui/CopyButton";
import { Icon } from "../ui/Icon";
import { IconPopover } from "../ui/Popover";
import type { Game } from "./game";

export function Controls({ game }: { game: Game }) {
  const { editor } = game;
  const runButton = useRef<HTMLButtonElement>(null);
  const job = game.level?.race ? game.race : game.run;
  const start = () => {
    if (game.level?.race) game.startRace();
    else game.startRun();
    // On a phone, what there is to watch lies below the sentence.
    const sight = document.querySelector(game.level?.race ? ".race-track" : ".stage-box");
    if (job.working.value) sight?.scrollIntoView({ block: "nearest" });
  };
  const stop = () => {
    job.stop();
    runButton.current?.focus();
  };
  const code = (kind: "python" | "command") => async () =>
    (await editor.confirm())?.code[kind] ?? null;

  return (
    <div class="controls">
      <button
        ref={runButton}
        type="button"
        class="button-main run-button"
        disabled={editor.confirmed.value && editor.description.value.conflict !== null}
        data-working={job.working.value}
        onClick={start}
      >
        <Icon name="play" filled />
        Run
      </button>
      {job.working.value ? (
        <button type="button" onClick={stop}>
          <Icon name="stop" filled />
          Stop
        </button>
      ) : (
        <button
          type="button"
          class="button-quiet"
          disabled={editor.past.value.length === 0}
          onClick={() => editor.undo()}
        >
          <Icon name="undo" />
          Undo
        </button>
      )}
      {game.changed.value.length > 0 && (
        <button type="button" class="button-quiet" onClick={() => editor.load(game.start.link)}>
          Reset
        </button>
      )}
      <span class="controls-end">
        <CopyButton label="Copy link" icon="link" text={() => fullAddress(location.hash)} />
        <IconPopover label="More ways to copy" icon="more">
          {() => (
            <span class="menu">
              <CopyButton label="Copy as Python" text={code("python")} />
              <CopyButton label="Copy as command" text={code("command")} />
            </span>
          )}
        </IconPopover>
      </span>
    </div>
  );
}
