// The open document: all of the user's work on one scenario. The engine holds the run, and these
// signals the rest. Undo, the shelf, Save, Link, Compare and every restart work from its capture.
import { batch, computed, signal } from "@preact/signals";
import type { Result } from "../engine/client";
import type { Assignment, Recipe, RunRecord } from "../engine/protocol";
import { ask, type Files, givenFiles, setFiles } from "./engine";
import { goTo } from "./layout";
import { clearMetrics } from "./metrics";
import { goingFast, pleasantSpeed, speed } from "./pace";
import { pumpFrames } from "./pump";
import { controlsByPath, frame, ground, recipe, setup, steep, warnings } from "./run";
import { layer, selectedAgent, tint } from "./watch";

/** The values on top of the text before and after a Try button, so that the next can take it back. */
export interface Tried {
  before: Assignment[];
  after: Assignment[];
}

export interface StudioDocument {
  /** Tells it from others while the page is open. */
  id: number;
  /** Whether it holds anything that the gallery, a file or a link does not. */
  hasWork: boolean;
  title: string;
  /** What a restart opens, with the pending changes. */
  recipe: Recipe;
  run: RunRecord;
  pending: Assignment[];
  draft: string | null;
  tried: Tried | null;
  files: Files;
}

let lastId = 0;
export const newIdentity = (hasWork = false) => ({ id: ++lastId, hasWork });

export const identity = signal(newIdentity());
/** Valid changes that wait for a restart, by path. */
export const staged = signal<ReadonlyMap<string, Assignment>>(new Map());
/** The editor's text, while that differs from the one that runs. */
export const draft = signal<string | null>(null);
export const tried = signal<Tried | null>(null);

/** The engine takes any line ends, and the editor has one kind. */
export const appliedText = computed(() => recipe.value?.text.replace(/\r\n?/g, "\n") ?? "");

export function setDraft(text: string | null): void {
  draft.value = text === appliedText.peek() ? null : text;
}

export function setStaged(pending: readonly Assignment[]): void {
  staged.value = new Map(pending.map((assignment) => [assignment.path, assignment]));
}

/** What a restart opens, and how many edits by hand that leaves out. */
export async function nextStart(): Promise<{ next: Recipe; handEdits: number }> {
  const { name, text, sets, painted, handEdits } = await ask("recipe", {});
  return { next: { name, text, sets: [...sets, ...staged.peek().values()], painted }, handEdits };
}

async function record(): Promise<RunRecord> {
  const { start, revised, edits, byStudio, beforeRevision, isReplay, step, reached } = await ask(
    "record",
    {},
  );
  return { start, revised, edits, byStudio, beforeRevision, isReplay, step, reached };
}

/** Needs an open run. */
export async function capture(): Promise<StudioDocument> {
  const [run, { next }] = await Promise.all([record(), nextStart()]);
  const title = setup.peek()?.title ?? "";
  return {
    id: identity.peek().id,
    hasWork: identity.peek().hasWork || draft.peek() !== null,
    title: title === "" ? next.name : title,
    recipe: next,
    run,
    pending: [...staged.peek().values()],
    draft: draft.peek(),
    tried: tried.peek(),
    files: givenFiles.peek(),
  };
}

/** Starts paused at step 0, in the open document or in `another`. A failure keeps the old run. */
export async function begin(
  start: Recipe & { edits?: string },
  another?: typeof identity.value,
): Promise<void> {
  const opened = await ask("open", start);
  batch(() => {
    show(opened, start, another !== undefined);
    setStaged([]);
    setDraft(another ? null : draft.peek());
    if (!another) return;
    identity.value = another;
    tried.value = null;
  });
}

/** Brings a captured document back, paused at its step. A failure keeps the old run. */
export async function restore(document: StudioDocument): Promise<void> {
  const { id, hasWork, run } = document;
  const files = givenFiles.peek();
  let opened;
  try {
    await setFiles(document.files);
    opened = await ask("restore", run);
  } catch (error) {
    await setFiles(files);
    throw error;
  }
  batch(() => {
    show(opened, run.revised ?? run.start, id !== identity.peek().id);
    identity.value = { id, hasWork };
    setStaged(document.pending);
    setDraft(document.draft);
    tried.value = document.tried;
  });
}

/** The choices of view last for as long as the scenario does. */
function show(opened: Result<"open">, { name, text, sets }: Recipe, isAnother: boolean): void {
  const old = recipe.peek();
  const { mainTint, mainLayer, metricNames, layerNames } = opened.setup;
  if (isAnother || name !== old?.name || text !== old.text) {
    tint.value = mainTint;
    if (name !== old?.name || mainLayer !== setup.peek()?.mainLayer) layer.value = mainLayer;
    recipe.value = { name, text, sets };
  }
  frame.value = null;
  steep.value = null;
  ground.value = { ...opened.ground, body: opened.body };
  setup.value = { ...opened.setup, body: opened.body };
  warnings.value = opened.warnings;
  clearMetrics(metricNames);
  selectedAgent.value = null;
  if (!layerNames.includes(layer.peek() ?? "")) layer.value = null;
  if (name !== old?.name) {
    goingFast.value = false;
    speed.value = pleasantSpeed(Number(controlsByPath.peek().get("steps")?.value ?? 0));
  }
  goTo("run");
  void pumpFrames();
}
