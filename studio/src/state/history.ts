// Every change of the document goes through here: one at a time, undoable, and then kept.
import { batch, computed, signal } from "@preact/signals";
import type { Setup } from "../engine/protocol";
import {
  capture,
  draft,
  identity,
  newIdentity,
  restore,
  setDraft,
  staged,
  type StudioDocument,
} from "./document";
import { givenFiles, lost, setFiles } from "./engine";
import { ground, recipe, setup, timeline } from "./run";
import { hasUnstoredWork, keep, putAway } from "./shelf";
import { toast } from "./toasts";
import { oneAtATime } from "./turns";

const mostSteps = 100;
/** Of the logs of edits in all steps. */
const mostLetters = 64_000_000;

interface Step {
  /** "the painting" */
  label: string;
  document: StudioDocument;
}

export const undoSteps = signal<readonly Step[]>([]);
export const redoSteps = signal<readonly Step[]>([]);

/** The document as it was last captured, which survives the loss of the engine. */
export const latest = signal<StudioDocument | null>(null);

/** While a run of a comparison is on the stage, the user's own waits here. */
export const aside = signal<{
  /** "shark.count = 0, seed 3" */
  watched: string;
  document: StudioDocument;
  setup: Setup;
  lastStep: number;
} | null>(null);

/** Waits for all that was asked before. What it is given must not ask for a turn itself. */
export const inTurn = oneAtATime();

/** The user's own, also while another run is watched. Needs an open run. */
export function ownDocument(): Promise<StudioDocument> {
  return inTurn(async () => aside.peek()?.document ?? (await capture()));
}

/** A press of a pointer or a key, and all that follows it until the next. */
let gesture = 0;
addEventListener("pointerdown", () => ++gesture, true);
addEventListener("keydown", ({ repeat }) => repeat || ++gesture, true);
let lastStroke: string | null = null;

export interface ChangeKind {
  label: string;
  /** Whether it puts the document on the shelf. */
  isWork?: boolean;
  /** Changes of one subject are undone as one, if one gesture made them. */
  subject?: string;
}

/** `act` tells whether it has changed anything. If not, files that it was given are taken back. */
export function changing(kind: ChangeKind, act: () => Promise<boolean>): Promise<boolean> {
  const stroke = kind.subject === undefined ? null : `${gesture} ${kind.subject}`;
  return inTurn(async () => {
    const goesOn = stroke !== null && stroke === lastStroke;
    const before = goesOn || !setup.peek() ? null : (aside.peek()?.document ?? (await capture()));
    const [files, start] = [givenFiles.peek(), ground.peek()];
    let acted = false;
    try {
      acted = await act();
    } finally {
      // What fails half way may have started a run.
      if (acted || ground.peek() !== start) {
        lastStroke = stroke;
        noteChange(kind, before);
      } else if (!lost.peek()) await setFiles(files);
    }
    return acted;
  });
}

function noteChange({ label, isWork }: ChangeKind, before: StudioDocument | null): void {
  const watched = aside.peek()?.watched;
  batch(() => {
    if (watched && before?.id === identity.peek().id) {
      identity.value = newIdentity(before.hasWork);
      toast(`You go on from the run with ${watched}. Undo returns to your own.`);
    }
    aside.value = null;
    if (isWork) identity.value = { ...identity.peek(), hasWork: true };
    if (before) undoSteps.value = withStep(undoSteps.peek(), { label, document: before });
    redoSteps.value = [];
  });
  if (before && before.id !== identity.peek().id) void (watched ? keep : putAway)(before);
  keepSoon();
}

function withStep(steps: readonly Step[], added: Step): Step[] {
  const all = [...steps, added].slice(-mostSteps);
  let letters = 0;
  const tooOld = all.findLastIndex(
    ({ document }) => (letters += document.run.edits.length) > mostLetters,
  );
  return all.slice(Math.min(tooOld + 1, all.length - 1));
}

/** For a run that is started again after the loss of its engine. */
export function offerUndo(label: string, document: StudioDocument): void {
  undoSteps.value = withStep(undoSteps.peek(), { label, document });
}

/** Puts the user's own run back on the stage, if another is watched. Needs a turn. */
export async function stopWatching(): Promise<void> {
  const own = aside.peek();
  if (!own) return;
  await restore(own.document);
  aside.value = null;
}

async function travel(from: typeof undoSteps, to: typeof undoSteps): Promise<void> {
  if (aside.peek()) return stopWatching();
  const step = from.peek().at(-1);
  if (!step) return;
  const now = await capture();
  await restore(step.document);
  batch(() => {
    // What is typed has the editor's own history. Only an Apply that is undone gives text back.
    const isSameText = step.document.recipe.text === now.recipe.text;
    if (step.document.id === now.id && (isSameText || now.draft !== null)) setDraft(now.draft);
    from.value = from.peek().slice(0, -1);
    to.value = withStep(to.peek(), { label: step.label, document: now });
  });
  lastStroke = null;
  if (step.document.id !== now.id) void keep(now);
  keepSoon();
}

/** Each goes to the moment of that change, and pauses. */
export const undo = () => inTurn(() => travel(undoSteps, redoSteps));
export const redo = () => inTurn(() => travel(redoSteps, undoSteps));

// Keeping

const gapMilliseconds = { least: 100, most: 2000 };
let isDue = false;
let keeping: "idle" | "writing" | "resting" = "idle";

function keepSoon(): void {
  isDue = recipe.peek() !== null;
  if (keeping === "idle") void keepWhileDue();
}

/** What can still be told without an engine. */
function lastKnown(): StudioDocument | null {
  const old = latest.peek();
  if (!old || aside.peek()) return old;
  const hasWork = old.hasWork || draft.peek() !== null;
  return { ...old, hasWork, draft: draft.peek(), pending: [...staged.peek().values()] };
}

/** A long log takes time to write, so it rests for longer between those. */
async function keepWhileDue(): Promise<void> {
  while (isDue) {
    isDue = false;
    keeping = "writing";
    const began = performance.now();
    latest.value = await ownDocument().catch(lastKnown);
    if (latest.value) await keep(latest.value);
    keeping = "resting";
    const { least, most } = gapMilliseconds;
    const rest = Math.min(Math.max(4 * (performance.now() - began), least), most);
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  keeping = "idle";
}

const restingAt = computed(() => {
  const { playing = true, seeking = null, step = 0, editCount = 0 } = timeline.value ?? {};
  return `${editCount} ${playing || seeking !== null ? "" : step}`;
});
for (const part of [restingAt, draft]) part.subscribe(keepSoon);
document.addEventListener("visibilitychange", keepSoon);

addEventListener("beforeunload", (event) => {
  const hasWork = identity.peek().hasWork || draft.peek() !== null;
  if (hasUnstoredWork() || (hasWork && (isDue || keeping === "writing"))) event.preventDefault();
});
