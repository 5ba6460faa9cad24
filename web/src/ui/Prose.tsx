import type { ComponentChildren } from "preact";
import { catalog } from "../app/catalog";
import type { Term } from "../protocol/catalog";
import { Popover } from "./Popover";

let anyTerm: RegExp | undefined;

/** Captures a term, and the punctuation on each side that must stay on its line. */
function termPattern(): RegExp {
  const forms = catalog.terms
    .flatMap((term) => term.forms)
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const letter = "[\\p{L}\\p{N}=_-]";
  const term = `(?<!${letter})(${forms.join("|")})(?!${letter})`;
  return new RegExp(`([(“]?)${term}(['’]s|[.,;:!?)”]{0,3})`, "giu");
}

/** Game text in which the first mention of each term explains itself on tap. */
export function Prose({ text }: { text: string }) {
  anyTerm ??= termPattern();
  const seen = new Set<Term>();
  const parts: ComponentChildren[] = [];
  let from = 0;
  for (const match of text.matchAll(anyTerm)) {
    const [whole, opening, spelled, closing] = match;
    const term = catalog.terms.find((each) => each.forms.includes(spelled.toLowerCase()));
    if (!term || seen.has(term)) continue;
    seen.add(term);
    parts.push(
      text.slice(from, match.index),
      <span key={term.term} class="unbroken">
        {opening}
        <TermButton term={term} spelled={spelled} />
        {closing}
      </span>,
    );
    from = match.index + whole.length;
  }
  return <>{[...parts, text.slice(from)]}</>;
}

function TermButton({ term, spelled }: { term: Term; spelled: string }) {
  return (
    <Popover
      label={term.term}
      button={(attributes) => (
        <button type="button" class="term" {...attributes}>
          {spelled}
        </button>
      )}
    >
      {() => (
        <span class="term-meaning" tabIndex={-1} data-autofocus>
          <strong>{term.term}</strong>
          {term.meaning}
        </span>
      )}
    </Popover>
  );
}
