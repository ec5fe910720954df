import { overlap } from "./statistics";
import type { Group, Measure, Run } from "./study";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What the intervals allow one to say, and no more. `name` is the parameter's. */
export function verdict(groups: readonly Group[], name: string): string {
  const judged = groups
    .flatMap(({ value, mean, interval, deviation }) =>
      interval && mean !== null ? { value, mean, interval, deviation } : [],
    )
    .sort((a, b) => a.mean - b.mean);
  const lowest = judged[0];
  const highest = judged.at(-1);
  if (!lowest || !highest || lowest === highest)
    return "There is too little to compare: that takes two values with at least two results each.";

  if (judged.every((group) => group.deviation === 0))
    return lowest.mean === highest.mean
      ? `Every run with a result gave the same one, whatever its seed and ${name}.`
      : `The seeds made no difference, so the intervals have no width. The result is lowest at ${name} = ${lowest.value} and highest at ${highest.value}.`;

  const pairs = judged.flatMap((low, index) =>
    judged.slice(index + 1).map((high) => ({ low, high })),
  );
  const apart = pairs.filter(({ low, high }) => !overlap(low.interval, high.interval));
  const widest = apart.sort((a, b) => b.high.mean - b.low.mean - (a.high.mean - a.low.mean))[0];
  const scope =
    judged.length < groups.length ? " Values with fewer than two results are left out." : "";
  if (!widest)
    return `${pairs.length === 1 ? "The two" : "All"} intervals overlap, so these runs show no clear effect of ${name}. There may still be one: more seeds narrow the intervals.${scope}`;

  const difference = `the result is higher at ${name} = ${widest.high.value} than at ${widest.low.value}, by more than chance readily explains`;
  if (pairs.length === 1) return `The two intervals do not overlap: ${difference}.${scope}`;
  if (apart.length === pairs.length) return `No two intervals overlap: ${difference}.${scope}`;
  // By chance alone, about one pair in a hundred stands apart.
  if (pairs.length > 10 && apart.length <= 0.05 * pairs.length + 1)
    return `Nearly all intervals overlap. With ${pairs.length} pairs, ${apart.length} may stand apart by chance: try more seeds.${scope}`;
  return `Some intervals do not overlap (${apart.length} of ${pairs.length} pairs): ${difference}. The other pairs are not told apart.${scope}`;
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
  for (const [reason, count] of failures) notes.push(`${plural(count, "run")} failed: ${reason}`);
  return notes;
}
