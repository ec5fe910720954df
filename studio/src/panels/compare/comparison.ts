// The comparison that is running or was run last. It outlives the panel and the open scenario.
import { batch, signal } from "@preact/signals";
import { startSeed } from "../../controls/seed";
import type { Recipe } from "../../engine/protocol";
import { tomlAt } from "../../files/toml";
import {
  controlsByPath,
  frame,
  inTurn,
  messageOf,
  nextStart,
  openEngine,
  setup,
  stopWatching,
  watchRun,
} from "../../state";
import { runTrials } from "./pool";
import {
  recipeOf,
  seedOf,
  shortPath,
  type Measure,
  type Plan,
  type Run,
  type Trial,
} from "./study";

export interface Outcome {
  plan: Plan;
  runs: readonly Run[];
  state: "running" | "done" | "stopped";
  /** Why it stopped by itself. */
  problem?: string;
  /** From performance.now(). */
  began: number;
}

export const outcome = signal<Outcome | null>(null);
/** Every run keeps all its measures, so this may change afterwards. */
export const chosenMeasure = signal<Measure | null>(null);

/** Results are shown in batches, as short runs end faster than a plot is drawn. */
const showMilliseconds = 150;
const mostEngines = 12;
/** Of all engines together, which bounds their memory. */
const mostAgents = 2_000_000;

let running: AbortController | null = null;

/** One core is left to the live run and the page. */
function poolSize(): number {
  const agents =
    frame.peek()?.species.reduce((sum, species) => sum + species.alive + species.dead, 0) ?? 0;
  return Math.max(
    1,
    Math.min(navigator.hardwareConcurrency - 1, mostEngines, Math.floor(mostAgents / agents)),
  );
}

export type Question = Pick<Plan, "title" | "path" | "values" | "seeds" | "steps">;

/** Runs differ by the seed that decides the start, unless that is what the question varies. */
function seedsFor(question: Question, { sets }: Recipe): Pick<Plan, "seedPath" | "firstSeed"> {
  const own = startSeed.peek();
  const { path, text } =
    own.path === question.path ? { path: "seed", text: setup.peek()?.seed ?? "1" } : own;
  return { seedPath: path, firstSeed: tomlAt(sets, path) ?? text };
}

export async function compare(question: Question, measure: Measure): Promise<void> {
  const { next: recipe } = await inTurn(() => stopWatching().then(nextStart));
  stopComparing();
  const own = (running = new AbortController());
  const plan: Plan = {
    ...question,
    recipe,
    ...seedsFor(question, recipe),
    unit: controlsByPath.peek().get(question.path)?.unit ?? "",
  };
  const runs: Run[] = [];
  const began = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const show = (state: Outcome["state"], problem?: string) => {
    clearTimeout(timer);
    timer = undefined;
    if (running === own) outcome.value = { plan, runs: [...runs], state, problem, began };
  };
  batch(() => {
    chosenMeasure.value = measure;
    show("running");
  });
  try {
    await runTrials(plan, { size: poolSize(), open: openEngine }, own.signal, (run) => {
      runs.push(run);
      timer ??= setTimeout(() => show("running"), showMilliseconds);
    });
    show(runs.length < plan.seeds * plan.values.length ? "stopped" : "done");
  } catch (error) {
    show("stopped", messageOf(error));
  }
}

export function stopComparing(): void {
  running?.abort();
}

/** Puts one of the runs on the stage. The user's own stays as it is. */
export async function watchTrial(plan: Plan, trial: Trial): Promise<void> {
  const steps = { path: "steps", value: plan.steps };
  const watched = `${shortPath(plan.path)} = ${trial.value}, seed ${seedOf(plan, trial)}`;
  await watchRun(recipeOf(plan, trial, steps), watched);
}
