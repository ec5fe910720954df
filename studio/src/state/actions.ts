// What the user can do to the run. Each rejects with an EngineError if the engine refuses.
import { batch } from "@preact/signals";
import { EngineError } from "../engine/client";
import type { Assignment, Change, Recipe } from "../engine/protocol";
import {
  begin,
  capture,
  draft,
  identity,
  newIdentity,
  nextStart,
  restore,
  setDraft,
  setStaged,
  staged,
  tried,
} from "./document";
import { ask, setFiles, startEngine } from "./engine";
import { aside, changing, inTurn, latest, offerUndo, stopWatching } from "./history";
import { goTo } from "./layout";
import { controlsByPath, playing, setup, timeline } from "./run";
import { documentOf, openEntry, type ShelfEntry } from "./shelf";
import { toast } from "./toasts";

/** Opens a scenario as a new document. A failure keeps the old one. */
export async function open(start: Recipe & { edits?: string }): Promise<void> {
  await changing({ label: `the opening of ${start.name}` }, async () => {
    await begin(start, newIdentity());
    return true;
  });
}

/** If its timeline cannot be repeated, it starts from its text and values. */
export async function openFromShelf(entry: ShelfEntry): Promise<void> {
  const { key, name, title } = entry.row;
  if (openEntry.peek()?.row.key === key) return inTurn(stopWatching).then(() => goTo("run"));
  await changing({ label: `the opening of ${name ?? title}` }, async () => {
    const document = await documentOf(entry);
    await restore(document).catch(async (error: unknown) => {
      if (!(error instanceof EngineError)) throw error;
      await setFiles(document.files);
      // As another document, so that the one with the timeline stays.
      await begin(document.recipe, newIdentity());
      setDraft(document.draft);
      toast(`It starts at step 0, since its edits cannot be repeated: ${error.message}`, "error");
    });
    return true;
  });
}

/** With other values a followed run becomes the page's own, which must simulate every side. */
function withoutNetwork(): Assignment[] {
  if (!timeline.peek()?.follows) return [];
  return [...controlsByPath.peek().values()]
    .filter(({ name, value }) => name === "source" && value === "dis")
    .map(({ path }) => ({ path, value: "local" }));
}

/**
 * The one way back to step 0: with the document's recipe, or what `alter` makes of it. A replay that
 * nothing alters stays that replay. It plays on if it was playing. Needs a turn.
 */
export async function startAgain(alter?: (next: Recipe) => Recipe): Promise<void> {
  const wasPlaying = playing.peek();
  const isAltered = alter !== undefined || staged.peek().size > 0;
  const now = isAltered ? null : await capture();
  if (now?.run.isReplay) {
    await restore({ ...now, run: { ...now.run, step: 0, reached: 0 } });
  } else {
    const { next, handEdits } = await nextStart();
    if (isAltered) next.sets.push(...withoutNetwork());
    await begin(alter?.(next) ?? next);
    if (handEdits > 0)
      toast("The new start lacks what you changed by hand during the run. Undo brings that back.");
  }
  if (wasPlaying) await play(true);
}

export const withSets = (sets: Assignment[]) => (next: Recipe) => ({
  ...next,
  sets: [...next.sets, ...sets],
});

/** Goes back to step 0 with the values set so far, those that waited for it, and `sets`. */
export async function restart(sets: Assignment[] = []): Promise<void> {
  if (aside.peek() && sets.length === 0) return inTurn(startAgain);
  await changing({ label: "the restart" }, async () => {
    await startAgain(sets.length > 0 ? withSets(sets) : undefined);
    return true;
  });
}

/** Plays a run that is not the user's, whose document waits until it is changed or left. */
export function watchRun(start: Recipe, watched: string): Promise<void> {
  return inTurn(async () => {
    const [shown, lastStep] = [setup.peek(), timeline.peek()?.lastStep ?? 0];
    if (!shown) return;
    const own = aside.peek() ?? { document: await capture(), setup: shown, lastStep };
    await begin(start);
    batch(() => {
      aside.value = { ...own, watched };
      tried.value = null;
      setDraft(start.text === own.document.recipe.text ? own.document.draft : null);
    });
    await play(true);
  });
}

/** Replaces a lost engine. The run starts again, since its course may be what ended the engine. */
export function revive(): Promise<void> {
  return inTurn(async () => {
    await startEngine();
    const lastKnown = aside.peek()?.document ?? latest.peek();
    if (!lastKnown) return;
    const { id, hasWork, recipe, pending } = lastKnown;
    const typed = aside.peek() ? lastKnown.draft : draft.peek();
    await begin({ ...recipe, sets: recipe.sets.slice(0, recipe.sets.length - pending.length) });
    batch(() => {
      identity.value = { id, hasWork };
      aside.value = null;
      setStaged(pending);
      setDraft(typed);
      offerUndo("the restart", lastKnown);
    });
  });
}

const labels: Record<Change["kind"], string> = {
  set: "the change",
  add: "the adding",
  move: "the move",
  remove: "the removal",
  removeNear: "the removal",
  paint: "the painting",
  addDiscs: "the drawing",
  addPolygon: "the polygon",
  eraseObstacles: "the erasing",
};

export async function edit(change: Change): Promise<void> {
  const kind = { label: labels[change.kind], isWork: true, subject: change.kind };
  await changing(kind, async () => (await ask("edit", { change })).acted);
}

export async function play(on: boolean): Promise<void> {
  await ask("play", { playing: on });
}

export async function step(): Promise<void> {
  await ask("step", {});
}

export async function seek(target: number): Promise<void> {
  await ask("seek", { step: target });
}
