import { inPageWords } from "../../ui/wording";
import { differingPairs } from "./statistics";
import type { Group, Measure, Run } from "./study";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** `name` is the parameter's, and `isClear` the engine's answer to `effect`. */
export function verdict(groups: readonly Group[], name: string, isClear: boolean | null): string {
  const judged = groups
    .flatMap(({ value, mean, deviation }) => (mean === null ? [] : { value, mean, deviation }))
    .sort((a, b) => a.mean - b.mean);
  const lowest = judged[0];
  const highest = judged.at(-1);
  if (!lowest || !highest || isClear === null)
    return "There is too little to compare: that takes two values with results, and two seeds.";

  if (judged.every((group) => group.deviation === 0))
    return lowest.mean === highest.mean
      ? `Every run with a result gave the same one, whatever its seed and ${name}.`
      : `The seeds made no difference, so the intervals have no width. The result is lowest at ${name} = ${lowest.value} and highest at ${highest.value}.`;
  if (!isClear)
    return `These runs show no clear effect of ${name}. There may still be one: more seeds narrow the intervals.`;

  const pairs = differingPairs(groups);
  if (pairs.length === 0)
    return `It matters: the values differ by more than chance readily explains. The result is highest at ${name} = ${highest.value} and lowest at ${lowest.value}, but it takes more seeds to be sure of any one pair.`;
  const rest =
    pairs.length < (judged.length * (judged.length - 1)) / 2
      ? " The other pairs may differ too; more seeds would tell."
      : "";
  return `It matters: the result is higher at ${name} = ${describePairs(pairs)}. Chance does not readily explain that.${rest}`;
}

const inList = new Intl.ListFormat("en-GB");

/** "0 and 1 than at 3 and 12; and at 3 than at 12" */
function describePairs(pairs: readonly [Group, Group][]): string {
  const higherThan = new Map<string, string[]>();
  for (const high of new Set(pairs.map(([one]) => one))) {
    const lower = inList.format(pairs.flatMap(([one, low]) => (one === high ? low.value : [])));
    higherThan.set(lower, [...(higherThan.get(lower) ?? []), high.value]);
  }
  return [...higherThan]
    .map(([lower, higher]) => `${inList.format(higher)} than at ${lower}`)
    .join("; and at ");
}

/** A sentence for each reason for which runs are missing from the means. */
export function omissions(
  groups: readonly Group[],
  runs: readonly Run[],
  measure: Measure,
): string[] {
  const notes: string[] = [];
  const undecided = runs.filter(
    (run) => measure.kind === "events" && "result" in run && measure.name in run.result.undecided,
  ).length;
  if (undecided > 0)
    notes.push(
      `In ${plural(undecided, "run")} the event is undecided: its metric became undefined, as when all are dead.`,
    );
  const missing = groups.reduce((sum, group) => sum + group.undefinedCount, 0) - undecided;
  if (missing > 0)
    notes.push(
      measure.kind === "events"
        ? `In ${plural(missing, "run")} the event never fired. The means are over the other runs, so they are too early.`
        : `In ${plural(missing, "run")} ${measure.name} was undefined, as when too few agents are alive. The means are over the other runs.`,
    );
  const failures = new Map<string, number>();
  for (const run of runs)
    if ("failure" in run) failures.set(run.failure, (failures.get(run.failure) ?? 0) + 1);
  for (const [reason, count] of failures)
    notes.push(`${plural(count, "run")} failed: ${inPageWords(reason)}`);
  return notes;
}
