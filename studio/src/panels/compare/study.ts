import type { Assignment, Recipe, Requests } from "../../engine/protocol";
import { estimate, type Estimate } from "./statistics";

export type TrialResult = Requests["trial"][1];

/** Each value is run with the same seeds: the recipe's, and those that follow it. */
export interface Plan {
  title: string;
  recipe: Recipe;
  /** "seed", unless the model has a generator of its own. */
  seedPath: string;
  /** Decimal digits. */
  firstSeed: string;
  path: string;
  unit: string;
  /** As typed: what may follow the "=" of --set. */
  values: string[];
  seeds: number;
  steps: number;
}

export interface Trial {
  value: string;
  replicate: number;
}

export type Run = Trial & ({ result: TrialResult } | { failure: string });

/** What is read off each run. `name` is that of a metric or, with "events", of an event. */
export interface Measure {
  kind: "final" | "mean" | "events" | "undecided";
  name: string;
}

/** The runs of one value. */
export interface Group extends Estimate {
  value: string;
  points: { trial: Trial; measured: number }[];
  undefinedCount: number;
  failedCount: number;
}

/** Seed by seed, so that all values fill in together. */
export function trialsOf(plan: Plan): Trial[] {
  return Array.from({ length: plan.seeds }, (_, replicate) =>
    plan.values.map((value) => ({ value, replicate })),
  ).flat();
}

export function seedOf(plan: Plan, trial: Trial): string {
  return String(BigInt(plan.firstSeed) + BigInt(trial.replicate));
}

/** "species.fish.count" → "fish.count" */
export const shortPath = (path: string) => path.replace(/^species\./, "");

/** "seeds 1 to 8" */
export function describeSeeds(plan: Plan): string {
  const last = seedOf(plan, { value: "", replicate: plan.seeds - 1 });
  return `seeds ${plan.firstSeed} to ${last}`;
}

export function recipeOf(plan: Plan, trial: Trial, ...more: Assignment[]): Recipe {
  const seed = { path: plan.seedPath, toml: seedOf(plan, trial) };
  const value = { path: plan.path, toml: trial.value };
  return { ...plan.recipe, sets: [...plan.recipe.sets, seed, value, ...more] };
}

export function measured(run: Run, measure: Measure): number | null {
  const value = "result" in run ? run.result[measure.kind][measure.name] : null;
  return typeof value === "number" ? value : null;
}

/** In the plan's order, whichever run finished first. */
export function runsOf(runs: readonly Run[], value: string): Run[] {
  return runs.filter((run) => run.value === value).sort((a, b) => a.replicate - b.replicate);
}

export function groupRuns(plan: Plan, runs: readonly Run[], measure: Measure): Group[] {
  return plan.values.map((value) => {
    const own = runsOf(runs, value);
    const points = own.flatMap((trial) => {
      const number = measured(trial, measure);
      return number === null ? [] : { trial, measured: number };
    });
    const failedCount = own.filter((run) => "failure" in run).length;
    const undefinedCount = own.length - points.length - failedCount;
    const found = estimate(points.map((point) => point.measured));
    return { ...found, value, points, undefinedCount, failedCount };
  });
}

export function describeMeasure({ kind, name }: Measure): string {
  if (kind === "events") return `step of the event ${name}`;
  return kind === "final" ? `${name} at the end` : `${name}, mean of the second half`;
}
