import type { ComponentChildren } from "preact";
import { catalog } from "../app/catalog";
import type { Term } from "../protocol/catalog";
import { Popover } from "./Popover";

let anyTerm: RegExp | undefined;

function termPattern(): RegExp {
  const forms = catalog.terms
    .flatMap((term) => term.forms)
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(`(?<![\\p{L}\\p{N}-])(${forms.join("|")})(?![\\p{L}\\p{N}-])`, "iu");
}

/** Game text in which the first mention of each term explains itself on tap. */
export function Prose({ text }: { text: string }) {
  anyTerm ??= termPattern();
  const seen = new Set<Term>();
  const parts = text.split(anyTerm).map((part): ComponentChildren => {
    const term = catalog.terms.find((each) => each.forms.includes(part.toLowerCase()));
    if (!term || seen.has(term)) return part;
    seen.add(term);
    return <TermButton key={term.term} term={term} spelled={part} />;
  });
  return <>{parts}</>;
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
