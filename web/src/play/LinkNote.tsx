import { departures } from "../sentence/wording";
import { Icon } from "../ui/Icon";
import type { Game } from "./game";

/** What a link from outside holds, until the reader runs or changes it. */
export function LinkNote({ game }: { game: Game }) {
  const { editor, start } = game;
  const untouched = editor.past.value.length === 0 && game.recent.value.length === 0;
  const held = departures(game.words, editor.settings.value, start.settings);
  if (!untouched || held.length === 0) return null;
  return (
    <p class="link-note" role="note">
      <Icon name="link" />{" "}
      <strong>
        This link holds{" "}
        {editor.confirmed.value ? editor.description.value.method : "its own sentence"}.
      </strong>{" "}
      {held.join("; ")}. It waits for you to press Run, and your progress stays yours.
    </p>
  );
}
