/** A short message under the header about something that the player just did. */

import { signal } from "@preact/signals";

export const notice = signal<{ text: string; bad: boolean } | null>(null);

export function tell(text: string): void {
  notice.value = { text, bad: false };
}

export function warn(text: string): void {
  notice.value = { text, bad: true };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
