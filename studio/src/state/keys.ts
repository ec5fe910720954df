// The page's keys. The help dialog lists whatever is registered here.
import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { screen } from "./layout";

export interface Shortcut {
  /** Values of KeyboardEvent.key, with letters in lower case: ["p", " "]. */
  keys: string[];
  /** "Pause or play" */
  does: string;
  /** A heading of the help dialog: "Run", "View", "Tools". */
  group: string;
  /** Left out for a key that an element handles itself, which is then only listed. */
  run?: (event: KeyboardEvent) => void;
  /** Whether holding the key down runs it again. */
  repeats?: boolean;
  /** Whether it also works in the gallery. */
  anywhere?: boolean;
}

export const shortcuts = signal<Shortcut[]>([]);

/** Returns what removes them again. */
export function addShortcuts(added: Shortcut[]): () => void {
  shortcuts.value = [...shortcuts.peek(), ...added];
  return () => {
    shortcuts.value = shortcuts.peek().filter((shortcut) => !added.includes(shortcut));
  };
}

/** Registers a constant list for as long as the component is shown. */
export function useShortcuts(added: Shortcut[]): void {
  useEffect(() => addShortcuts(added), [added]);
}

const takesAllKeys =
  "textarea, input:not([type=range], [type=checkbox], [type=radio]), " +
  "[contenteditable], dialog, [role=menu]";
const takesSpace = "button, select, summary, input[type=checkbox], input[type=radio]";
const takesArrows = "input, select, [role=tab], [role=slider], [role=radio]";

/** Who has clicked Reset and then presses Space means to play, and not to reset again. */
let focusCameByPointer = false;
addEventListener("pointerdown", () => (focusCameByPointer = true), true);
addEventListener("keydown", ({ key }) => (focusCameByPointer &&= key !== "Tab"), true);

function belongsToFocus({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest(takesAllKeys)) return true;
  if (key === "Enter") return target.matches(takesSpace);
  if (key === " ") return !focusCameByPointer && target.matches(takesSpace);
  return /^(Arrow|Page|Home$|End$)/.test(key) && target.matches(takesArrows);
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (belongsToFocus(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shortcut = shortcuts.peek().find(({ keys, run }) => run && keys.includes(key));
  if (!shortcut || (screen.peek() !== "run" && !shortcut.anywhere)) return;
  event.preventDefault();
  if (!event.repeat || shortcut.repeats) shortcut.run?.(event);
});
