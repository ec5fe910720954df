// Acts on the suggestions of an `about` text.
import { batch } from "@preact/signals";
import type { Assignment, Recipe } from "../engine/protocol";
import {
  ask,
  changing,
  layer,
  nextStart,
  open,
  play,
  report,
  startAgain,
  timeline,
  tint,
  toast,
  tried,
} from "../state";
import type { Suggestion } from "./phrases";

async function noteTried(before: Assignment[]): Promise<void> {
  tried.value = { before, after: (await nextStart()).next.sets };
}

/** The values as they were before the last suggestion, with all that the user has changed since. */
function withoutTried(sets: Assignment[]): Assignment[] {
  const { before = [], after = [] } = tried.peek() ?? {};
  const textAt = (all: Assignment[], wanted: string) =>
    JSON.stringify(all.findLast(({ path }) => path === wanted));
  const isUsers = ({ path }: Assignment) => textAt(sets, path) !== textAt(after, path);
  return [...before.filter((set) => !isUsers(set)), ...sets.filter(isUsers)];
}

export async function openWith(base: Recipe, suggestion?: Suggestion): Promise<void> {
  await open({ ...base, sets: [...base.sets, ...(suggestion?.sets ?? [])] });
  await noteTried(base.sets);
  await play(true);
  if (suggestion) show(suggestion);
}

function show(suggestion: Suggestion): void {
  batch(() => {
    if (suggestion.layer) layer.value = suggestion.layer;
    if (suggestion.tint) tint.value = suggestion.tint;
  });
}

/** Starts again with the scenario's own values. */
export async function startAfresh(): Promise<void> {
  await changing({ label: "Restore all" }, async () => {
    await startAgain(({ name, text }) => ({ name, text, sets: [] }));
    tried.value = null;
    return true;
  });
}

/** A text describes runs that differ in one thing, so a suggestion replaces the one before. */
async function apply({ sets, adds, label }: Suggestion): Promise<boolean> {
  const [first] = sets;
  const lastStep = sets.length === 1 && first?.path === "steps" && "toml" in first && +first.toml;
  let own: Assignment[] = [];
  if (lastStep && lastStep > (timeline.peek()?.step ?? 0)) {
    own = withoutTried((await nextStart()).next.sets);
    await ask("edit", { change: { kind: "set", values: sets } });
    toast(`Going on to step ${lastStep}.`);
  } else {
    await startAgain((next) => {
      own = withoutTried(next.sets);
      return { ...next, sets: [...(adds ? next.sets : own), ...sets] };
    });
    toast(`Started again with ${label}.`);
  }
  await noteTried(own);
  await play(true);
  return true;
}

export function tryInRun(suggestion: Suggestion): void {
  if (suggestion.sets.length === 0) show(suggestion);
  else changing({ label: `the try of ${suggestion.label}` }, () => apply(suggestion)).catch(report);
}
