// Carries the user's changes to the engine: one at a time, and for each path only the latest.
import { batch, type Signal, signal } from "@preact/signals";
import { EngineError } from "../engine/client";
import type { Assignment } from "../engine/protocol";
import {
  afterNextFrame,
  ask,
  changing,
  ground,
  messageOf,
  nextStart,
  report,
  restart,
  setStaged,
  staged,
} from "../state";
import { pathInWords } from "./labels";

export { staged };

type ByPath<T> = Signal<ReadonlyMap<string, T>>;

/** What controls show until a frame confirms it, so that a slider never jumps back. */
export const drafts: ByPath<Assignment> = signal(new Map());
export const errors: ByPath<string> = signal(new Map());

const queue = new Map<string, { assignment: Assignment; live: boolean }>();
let draining: Promise<void> | null = null;

function put<T>(map: ByPath<T>, path: string, item: T | undefined): void {
  if (map.peek().get(path) === item) return;
  const next = new Map(map.peek());
  if (item === undefined) next.delete(path);
  else next.set(path, item);
  map.value = next;
}

export function change(assignment: Assignment, live: boolean): void {
  put(drafts, assignment.path, assignment);
  queue.set(assignment.path, { assignment, live });
  draining ??= drain().finally(() => (draining = null));
}

const changeOf = (path: string) => ({
  label: `the change of ${pathInWords(path)}`,
  isWork: true,
  subject: path.replace(/\.[^.]*$/, ""), // the count of obstacles sets several of its table
});

async function drain(): Promise<void> {
  // A Map's iterator also visits what is added meanwhile.
  for (const [path, { assignment, live }] of queue) {
    queue.delete(path);
    try {
      await changing(changeOf(path), () => (live ? applyOrStage : stage)(assignment));
      put(errors, path, undefined);
    } catch (error) {
      // If the engine is lost, the draft stays, and is sent again to the next one.
      if (!(error instanceof EngineError)) continue;
      put(errors, path, messageOf(error));
      dropDraft(assignment);
    }
  }
}

/** A live value may feed one that is not, or move an event into the past. The engine refuses that. */
async function applyOrStage(assignment: Assignment): Promise<boolean> {
  try {
    await ask("edit", { change: { kind: "set", values: [assignment] } });
  } catch (refusal) {
    return stage(assignment).catch(() => {
      throw refusal;
    });
  }
  put(staged, assignment.path, undefined);
  afterNextFrame(() => dropDraft(assignment));
  return true;
}

async function stage(assignment: Assignment): Promise<boolean> {
  const { next } = await nextStart();
  await ask("check", { ...next, sets: [...next.sets, assignment] });
  batch(() => {
    put(staged, assignment.path, assignment);
    dropDraft(assignment);
  });
  return true;
}

function unstage(goes: (path: string) => boolean): void {
  const drop = () => {
    const before = [...staged.peek().values()];
    setStaged(before.filter(({ path }) => !goes(path)));
    return Promise.resolve(staged.peek().size < before.length);
  };
  changing({ label: "the discarding" }, drop).catch(report);
}

function dropDraft(assignment: Assignment): void {
  if (drafts.peek().get(assignment.path) === assignment) put(drafts, assignment.path, undefined);
}

/** Forgets a path's change that has not been applied, and its error. */
export function withdraw(path: string): void {
  put(errors, path, undefined);
  unstage((other) => other === path);
}

export function discardStaged(): void {
  unstage(() => true);
}

/** Goes back to step 0, with the changes that waited for it. */
export async function restartWithChanges(sets: Assignment[] = []): Promise<void> {
  await draining;
  await restart(sets);
}

export function reset(): void {
  restartWithChanges().catch(report);
}

/** Runs `revive`, and then sends again what the lost engine never applied. */
export async function keepingChanges(revive: () => Promise<void>): Promise<void> {
  const unapplied = drafts.peek();
  await revive();
  for (const assignment of unapplied.values()) change(assignment, true);
}

ground.subscribe(() => {
  queue.clear();
  batch(() => {
    for (const map of [drafts, errors]) map.value = new Map<string, never>();
  });
});
