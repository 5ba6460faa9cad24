/** One visit to a level or to the workbench: its sentence, its jobs, and what they add to progress. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { catalog } from "../app/catalog";
import { engineStatus } from "../engine/client";
import { record, recordLevel } from "../progress/store";
import type { LevelInfo, Word, WorldInfo } from "../protocol/catalog";
import type { RunResult } from "../protocol/results";
import type { Description, Settings } from "../protocol/setup";
import type { Editing } from "../sentence/Chip";
import { changedKeys } from "../sentence/wording";
import { addAttempt } from "./attempts";
import { Editor } from "./editor";
import { Job } from "./job";

export type Panel = "findings" | "charts" | "microscope" | "why" | "compare";

export class Game {
  /** Null in the workbench. */
  readonly level: LevelInfo | null;
  readonly start: Description;
  readonly knobs: Word[];
  readonly words: Word[];
  readonly editor: Editor;

  readonly run = new Job("run");
  readonly why = new Job("why");
  readonly compare = new Job("compare");
  readonly race = new Job("race");

  readonly panel = signal<Panel | null>(null);
  readonly hinting = signal(false);
  /** The option that the player predicted, and the reading of a race that they chose. */
  readonly predicted = signal<number | null>(null);
  readonly reading = signal<string | null>(null);
  readonly predictionMissed = signal(false);
  /** The last runs of two different sentences, newest first. */
  readonly recent = signal<RunResult[]>([]);
  readonly changed = computed(() => changedKeys(this.editor.settings.value, this.start.settings));
  /** The seeds to go back to at the next change, after a run was settled on more. */
  private seedsBeforeSettling: Settings = {};

  constructor(place: LevelInfo | WorldInfo, link: string) {
    this.level = "story" in place ? place : null;
    this.start = place.start;
    this.knobs = place.knobs;
    this.words = [...catalog.words, ...place.knobs, ...catalog.budget];
    this.editor = new Editor(place.start, link);
  }

  /** Starts following the sentence and the engine. Returns the function that ends the visit. */
  open(): () => void {
    const watchers = [
      this.editor.draft.subscribe(() => this.forgetResults()),
      engineStatus.subscribe(({ state }) => state === "ready" && this.editor.confirm()),
      effect(() => {
        const sharesComparison = Object.keys(this.editor.description.value.vary).length > 0;
        if (sharesComparison) untracked(() => this.show("compare"));
      }),
    ];
    return () => {
      for (const stopWatching of watchers) stopWatching();
      for (const job of [this.run, this.why, this.compare, this.race]) job.clear();
      this.editor.close();
    };
  }

  isOpen(key: string): boolean {
    return this.level?.open.includes(key) ?? true;
  }

  /** The workbench leaves out the words that are idle at its start, until they can matter. */
  shows(key: string): boolean {
    if (this.changed.value.includes(key)) return true;
    if (this.level) return this.isOpen(key) || this.level.shown.includes(key);
    return !(key in this.start.idle && key in this.editor.description.value.idle);
  }

  editing(): Editing {
    return {
      isOpen: (key) => this.isOpen(key),
      faulty: this.editor.description.value.conflict?.key ?? null,
      choose: (key, value) => this.editor.change({ ...this.seedsBeforeSettling, [key]: value }),
      type: (key, text) => this.editor.type({ ...this.seedsBeforeSettling, [key]: text }),
    };
  }

  show(panel: Panel | null): void {
    if (panel !== "why") this.why.stop();
    if (panel !== "compare") this.compare.stop();
    this.panel.value = panel;
  }

  /** What a job needs, once Python has read the sentence; null if it cannot run. */
  async runnable(): Promise<{ link: string } | null> {
    const description = await this.editor.confirm();
    return description && !description.conflict ? { link: description.link } : null;
  }

  async startRun(): Promise<void> {
    const result = await this.run.start(() => this.runnable());
    if (result) this.remember(result);
  }

  /** A race needs its prediction first, so that the result cannot colour it. */
  startRace(): void {
    this.predictionMissed.value = Boolean(this.level?.prediction) && this.predicted.value === null;
    if (this.predictionMissed.value) return;
    this.reading.value = null;
    this.race.start(() => this.runnable());
  }

  settle(seeds: number): void {
    const before = { seeds: this.editor.settings.value.seeds };
    this.editor.change({ seeds: String(seeds) });
    this.seedsBeforeSettling = before;
    this.startRun();
  }

  private forgetResults(): void {
    for (const job of [this.run, this.why, this.race]) job.clear();
    this.reading.value = null;
    this.seedsBeforeSettling = {};
    const { link, changes } = this.editor.draft.value;
    const table = this.compare.result.value ?? this.compare.progress.value;
    const isCell = Object.keys(changes).length === 0 && table?.cells.some((c) => c.link === link);
    if (!isCell) this.compare.clear();
  }

  private remember(result: RunResult): void {
    const { link, verdict, metrics, metric, repair } = result;
    this.recent.value = [result, ...this.recent.value.filter((r) => r.link !== link)].slice(0, 2);
    const score = `${metrics[metric].label}: ${metrics[metric].text}`;
    addAttempt(this.start, { link, settings: this.editor.settings.value, verdict, score });

    const failures = result.findings.map(({ id }) => id);
    const method = result.card ? [result.card] : [];
    if (this.level === null) {
      record({ levels: new Map(), cards: [...failures, ...method] });
    } else if (verdict === "pass") {
      const cards = [...failures, ...method, ...this.level.cards];
      recordLevel(this.level.id, { won: true, repairs: repair ? [repair] : [] }, cards);
    } else {
      recordLevel(this.level.id, {}, failures);
    }
  }
}
