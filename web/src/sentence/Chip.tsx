import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { messageOf } from "../app/notices";
import type { Word } from "../protocol/catalog";
import { moveWithArrows } from "../ui/arrowKeys";
import { Icon } from "../ui/Icon";
import { Popover } from "../ui/Popover";
import { Prose } from "../ui/Prose";
import { phraseOf } from "./wording";

export interface Editing {
  isOpen: (key: string) => boolean;
  /** The word that a conflict blames. */
  faulty: string | null;
  choose: (key: string, value: string) => void;
  /** Rejects with the reason if Python refuses the text. */
  type: (key: string, text: string) => Promise<void>;
}

interface Props {
  word: Word;
  value: string;
  /** Why the word cannot matter, if it cannot. */
  idle: string | undefined;
  editing: Editing;
}

export function Chip({ word, value, idle, editing }: Props) {
  const phrase = phraseOf(word, value);
  return (
    <Popover
      label={word.name}
      button={(attributes) => (
        <button
          type="button"
          class="chip"
          aria-label={`${phrase} (${word.name}${idle ? ", idle" : ""})`}
          title={idle}
          data-word={word.key}
          data-value={value}
          data-role={word.role ?? "plain"}
          data-idle={idle !== undefined}
          data-faulty={editing.faulty === word.key}
          {...attributes}
        >
          {phrase}
          <Icon name="down" />
        </button>
      )}
    >
      {(close) => <Menu word={word} value={value} idle={idle} editing={editing} close={close} />}
    </Popover>
  );
}

type MenuProps = Props & { close: () => void };

function Menu(props: MenuProps) {
  const { word, value, idle, editing, close } = props;
  const focused = word.choices.find((choice) => choice.value === value) ?? word.choices[0];
  return (
    <div class="chip-menu" data-role={word.role ?? "plain"}>
      <div class="chip-help">
        <strong>{word.name}</strong> <Prose text={word.help} />
      </div>
      {idle && <div class="chip-idle">Idle for now. {idle}</div>}
      {focused && (
        <div role="listbox" aria-label={word.name} onKeyDown={moveWithArrows}>
          {word.choices.map((choice) => (
            <button
              key={choice.value}
              type="button"
              role="option"
              class="choice"
              aria-selected={choice.value === value}
              data-value={choice.value}
              data-autofocus={choice === focused || undefined}
              onClick={() => {
                close();
                if (choice.value !== value) editing.choose(word.key, choice.value);
              }}
            >
              <span class="choice-phrase">
                {choice.phrase} {choice.value === value && <Icon name="check" />}
              </span>
              {choice.benefit && <span class="benefit">{choice.benefit}</span>}
              {choice.cost && <span class="cost">{choice.cost}</span>}
            </button>
          ))}
        </div>
      )}
      {word.typed && <TypedValue {...props} accepts={word.typed.accepts} />}
    </div>
  );
}

function TypedValue({ word, value, editing, close, accepts }: MenuProps & { accepts: string }) {
  const id = useId();
  const checking = useSignal(false);
  const refusal = useSignal<string | null>(null);
  const submit = async (event: SubmitEvent) => {
    event.preventDefault();
    const text = new FormData(event.currentTarget as HTMLFormElement).get("value");
    checking.value = true;
    try {
      await editing.type(word.key, String(text));
      close();
    } catch (error) {
      refusal.value = messageOf(error);
    }
    checking.value = false;
  };
  return (
    <form class="typed-value" onSubmit={submit}>
      <label for={id}>
        {word.choices.length > 0 ? "Or type" : "Type"} {accepts}
      </label>
      <input
        id={id}
        type="text"
        name="value"
        placeholder={value}
        required
        autocomplete="off"
        autocapitalize="off"
        aria-invalid={refusal.value !== null}
        data-autofocus={word.choices.length === 0 || undefined}
      />
      <button type="submit">{checking.value ? "Checking…" : "Set"}</button>
      {refusal.value && (
        <div class="fault" role="alert">
          {refusal.value}
        </div>
      )}
    </form>
  );
}
