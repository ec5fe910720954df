import { signal } from "@preact/signals";
import { EngineLost } from "../engine/client";
import { inPageWords } from "../ui/wording";

export interface Toast {
  text: string;
  kind: "note" | "error";
}

const mostToasts = 3;
const noteMilliseconds = 5000;

export const toasts = signal<Toast[]>([]);

/** A note goes away by itself, and an error when it is dismissed. */
export function toast(text: string, kind: Toast["kind"] = "note"): void {
  const added = { text, kind };
  toasts.value = [...toasts.peek().filter((old) => old.text !== text), added].slice(-mostToasts);
  if (kind === "note") setTimeout(() => dismiss(added), noteMilliseconds);
}

export function dismiss(dismissed: Toast): void {
  toasts.value = toasts.peek().filter((old) => old !== dismissed);
}

export function messageOf(error: unknown): string {
  return inPageWords(error instanceof Error ? error.message : String(error));
}

/** For a failure that has no better place: `edit(change).catch(report)`. */
export function report(error: unknown): void {
  // A lost engine has a banner of its own.
  if (!(error instanceof EngineLost)) toast(messageOf(error), "error");
}
