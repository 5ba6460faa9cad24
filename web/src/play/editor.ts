/** The sentence being edited. It answers at once, and Python confirms or refuses each change. */

import { batch, computed, signal } from "@preact/signals";
import { linkWith, settingsIn } from "../app/links";
import { arrive, rewriteAddress, tidyAddress } from "../app/route";
import { ask, Refusal } from "../engine/client";
import type { Description, Settings } from "../protocol/setup";

/** A link as it arrived, untouched, and what the player has changed since. */
export interface Draft {
  link: string;
  changes: Settings;
}

const UNDO_DEPTH = 100;

export class Editor {
  readonly draft;
  readonly past = signal<Draft[]>([]);
  /** Why the link that was opened cannot be read. */
  readonly brokenLink = signal<string | null>(null);
  /** Why the last change was taken back. */
  readonly refusal = signal<string | null>(null);
  private readonly accepted = signal<{ draft: Draft; description: Description } | null>(null);
  private readonly opened: Draft;
  private closed = false;

  /** Python's latest word on the sentence. It lags behind `settings` until `confirmed`. */
  readonly description = computed(() => this.accepted.value?.description ?? this.start);
  readonly confirmed = computed(() => this.accepted.value?.draft === this.draft.value);
  readonly settings = computed((): Settings => {
    const { link, changes } = this.draft.value;
    const known = this.accepted.value;
    if (known?.draft === this.draft.value) return known.description.settings;
    const untouched = known?.draft.link === link && !this.undoes(known.draft);
    return {
      ...(untouched ? known.description.settings : settingsIn(link, this.start)),
      ...changes,
    };
  });

  constructor(
    readonly start: Description,
    link: string,
  ) {
    const bare = link === `#/${start.level}` || link === start.link;
    this.opened = { link: bare ? start.link : link, changes: {} };
    this.draft = signal(this.opened);
    if (bare) this.accept(this.opened, start);
  }

  change(changes: Settings): void {
    this.edit(this.draftWith(changes));
  }

  /** Changes nothing, and rejects with the reason, unless Python can read what was typed. */
  async type(changes: Settings): Promise<void> {
    const description = await this.describe(this.draftWith(changes));
    const asRead = Object.keys(changes).map((key) => [key, description.settings[key]]);
    if (!this.closed) this.change(Object.fromEntries(asRead));
  }

  load(link: string): void {
    this.edit({ link, changes: {} });
  }

  undo(): void {
    const draft = this.past.value.at(-1);
    if (draft) this.show(draft, this.past.value.slice(0, -1));
  }

  /** The current sentence as Python reads it; null if it was refused or has changed meanwhile. */
  async confirm(): Promise<Description | null> {
    if (this.confirmed.peek()) return this.description.peek();
    const draft = this.draft.peek();
    const isCurrent = () => draft === this.draft.peek() && !this.closed;
    try {
      const description = await this.describe(draft);
      if (!isCurrent()) return null;
      if (!this.confirmed.peek()) this.accept(draft, description);
      return description;
    } catch (error) {
      // Anything else is a fault of the engine, which has its own notice and retry.
      if (error instanceof Refusal && isCurrent()) this.refuse(error.message);
      return null;
    }
  }

  close(): void {
    this.closed = true;
  }

  /** Whether the current draft has dropped a change that `draft` held. */
  private undoes(draft: Draft): boolean {
    return Object.keys(draft.changes).some((key) => !(key in this.draft.value.changes));
  }

  private draftWith(changes: Settings): Draft {
    const draft = this.draft.value;
    return { link: draft.link, changes: { ...draft.changes, ...changes } };
  }

  private describe(draft: Draft): Promise<Description> {
    // The comparison that a link holds belongs to the sentence that it came with.
    return ask("describe", draft === this.opened ? { link: draft.link } : { ...draft, vary: {} });
  }

  private edit(draft: Draft): void {
    this.show(draft, [...this.past.value, this.draft.value].slice(-UNDO_DEPTH));
  }

  private show(draft: Draft, past: Draft[]): void {
    batch(() => {
      this.draft.value = draft;
      this.past.value = past;
      this.refusal.value = null;
    });
    rewriteAddress(
      this.confirmed.value
        ? this.description.value.link
        : linkWith(draft.link, draft.changes, this.start),
    );
    this.confirm();
  }

  private accept(draft: Draft, description: Description): void {
    tidyAddress(description.link);
    const elsewhere =
      description.level !== this.start.level || description.world !== this.start.world;
    if (elsewhere) arrive();
    else this.accepted.value = { draft, description };
  }

  private refuse(message: string): void {
    if (this.accepted.value === null) {
      this.brokenLink.value = message;
      return;
    }
    this.undo();
    this.refusal.value = message;
  }
}
