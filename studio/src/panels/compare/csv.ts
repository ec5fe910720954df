import { measured, runsOf, seedOf, type Group, type Measure, type Plan, type Run } from "./study";

type Cell = string | number | null;

const plainNumber = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** A spreadsheet takes text that starts with = + - or @ for a formula, unless an apostrophe leads. */
export function csvCell(cell: Cell): string {
  const text = String(cell ?? "");
  if (plainNumber.test(text)) return text;
  const safe = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function table(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
}

/** A row for each run, with the plotted measure first and then all others. */
export function runsCsv(plan: Plan, runs: readonly Run[], plotted: Measure): string {
  const nameOf = ({ kind, name }: Measure) => `${kind}.${name}`;
  const measures = new Map([[nameOf(plotted), plotted]]);
  for (const kind of ["final", "mean", "events", "undecided"] as const)
    for (const run of runs)
      for (const name of "result" in run ? Object.keys(run.result[kind]) : [])
        measures.set(nameOf({ kind, name }), { kind, name });
  const rows = plan.values
    .flatMap((value) => runsOf(runs, value))
    .map((run) => [
      run.value,
      seedOf(plan, run),
      plan.steps,
      ...[...measures.values()].map((measure) => measured(run, measure)),
      "result" in run ? run.result.hash : null,
      "failure" in run ? run.failure : null,
    ]);
  return table([
    [plan.path, plan.seedPath, "steps", ...measures.keys(), "hash", "failure"],
    ...rows,
  ]);
}

/** A row for each value: the table under the plot. */
export function meansCsv(plan: Plan, groups: readonly Group[], { kind, name }: Measure): string {
  const header = [
    plan.path,
    "measure",
    "runs",
    "mean",
    "sd",
    "low_95",
    "high_95",
    "undefined",
    "failed",
  ];
  const rows = groups.map((group) => [
    group.value,
    `${kind}.${name}`,
    group.count,
    group.mean,
    group.deviation,
    group.interval?.low ?? null,
    group.interval?.high ?? null,
    group.undefinedCount,
    group.failedCount,
  ]);
  return table([header, ...rows]);
}
