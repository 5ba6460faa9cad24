import "./builder.css";
import { catalog } from "../app/catalog";
import { IdleNotes } from "../sentence/IdleNotes";
import { Sentence } from "../sentence/Sentence";
import { linesOf } from "../sentence/wording";
import { Prose } from "../ui/Prose";
import { Controls } from "./Controls";
import type { Game } from "./game";

/** The sentence, what Python has to say about it, and the controls that act on it. */
export function Builder({ game }: { game: Game }) {
  const { editor, level } = game;
  const { idle, conflict, free } = editor.description.value;
  const shows = (key: string) => game.shows(key);
  const sentence = { settings: editor.settings.value, shows, idle, editing: game.editing() };
  const fault = editor.refusal.value ?? conflict?.message;
  const length = linesOf(catalog.words, shows).flat().length;
  return (
    <section class="builder card" aria-labelledby="rule" data-long={length > 6}>
      <h2 class="eyebrow" id="rule">
        The learner’s rule
      </h2>
      <Sentence words={catalog.words} {...sentence} />
      <div class="conditions">
        <Sentence words={game.knobs} {...sentence} />
        <Sentence words={catalog.budget} {...sentence} />
      </div>
      <IdleNotes words={game.words.filter(({ key }) => shows(key))} idle={idle} />
      {fault && (
        <p class="fault" role="alert">
          {fault}
        </p>
      )}
      {level && free.length > 0 && (
        <p class="aside">
          <strong>This won’t count toward the level.</strong> <Prose text={free.join(" ")} />
        </p>
      )}
      <Controls game={game} />
    </section>
  );
}
