import "./sentence.css";
import type { Word } from "../protocol/catalog";
import type { Settings } from "../protocol/setup";
import { Chip, type Editing } from "./Chip";
import { clausesOf, linesOf, phraseOf } from "./wording";

interface Props {
  words: Word[];
  settings: Settings;
  shows: (key: string) => boolean;
  idle?: Record<string, string>;
  /** Absent where the sentence is only read. */
  editing?: Editing;
}

export function Sentence({ words, settings, shows, idle = {}, editing }: Props) {
  const wording = (word: Word) =>
    editing?.isOpen(word.key) ? (
      <Chip word={word} value={settings[word.key]} idle={idle[word.key]} editing={editing} />
    ) : (
      <span class="locked-word" data-role={word.role ?? undefined} data-idle={word.key in idle}>
        {phraseOf(word, settings[word.key])}
      </span>
    );
  return (
    <div class="sentence">
      {linesOf(words, shows).map((line) => (
        <p key={line[0].key}>
          {clausesOf(line).map(({ word, before, after }) => (
            <span key={word.key} class="clause" data-idle={word.key in idle}>
              {before}
              <span class={editing?.isOpen(word.key) ? "unbroken" : undefined}>
                {wording(word)}
                {after}
              </span>
            </span>
          ))}
        </p>
      ))}
    </div>
  );
}
