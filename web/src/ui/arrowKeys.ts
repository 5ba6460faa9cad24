const MOVES: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** A key handler for a list of tabs or options: the arrow keys move the focus among them. */
export function moveWithArrows(event: KeyboardEvent): void {
  const move = MOVES[event.key];
  if (!move || event.altKey || event.metaKey) return;
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const from = items.indexOf(event.target as HTMLButtonElement);
  items.at((from + move) % items.length)?.focus();
  event.preventDefault();
}
