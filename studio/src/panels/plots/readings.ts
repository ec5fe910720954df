// A metric's course: the rows of the run, and between them what the frames have read.
import { computed } from "@preact/signals";
import type { Frame } from "../../engine/protocol";
import { frame, metrics } from "../../state";

export interface Reading {
  step: number;
  value: number | null;
}

/** Rows that are no more steps apart make a line by themselves. */
const closeRows = 10;
const mostKept = 1000;

let kept: { step: number; values: Frame["readings"] }[] = [];
let last = { step: 0, reached: 0 };

/** By rising step. */
const between = computed(() => {
  if (!frame.value) return (kept = []);
  const { step, reached } = frame.value.timeline;
  const [rowBefore = -Infinity, lastRow = Infinity] = metrics.value.steps.slice(-2);
  const from = lastRow - rowBefore <= closeRows ? lastRow : 0;
  // An edit drops what lay ahead of it.
  const to = reached < last.reached ? Math.min(last.step, reached) : reached;
  last = { step, reached };
  kept = kept.filter((one) => one.step > from && one.step <= to && one.step !== step);
  if (kept.length > mostKept) kept = kept.filter((_, index) => index % 2 === 1);
  kept.push({ step, values: frame.value.readings });
  return kept.sort((a, b) => a.step - b.step);
});

// It must see every frame, also while no plot is shown.
between.subscribe(() => undefined);

function readBetween(metric: string): Reading[] {
  return between.value.flatMap(({ step, values }) => {
    const value = Object.hasOwn(values, metric) ? values[metric] : undefined;
    return value === undefined ? [] : { step, value };
  });
}

/** The last one up to a step. */
export function readingAt(metric: string, step: number): Reading | undefined {
  const { names, steps, columns } = metrics.value;
  const row = steps.findLastIndex((at) => at <= step);
  const [rowStep, read] = [steps[row], readBetween(metric).findLast((one) => one.step <= step)];
  if (rowStep === undefined || (read && read.step > rowStep)) return read;
  return { step: rowStep, value: columns[names.indexOf(metric)]?.[row] ?? null };
}

/** In arrays of their own. */
export function courseOf(metric: string): [steps: number[], values: (number | null)[]] {
  const history = metrics.value;
  const steps = [...history.steps];
  const values = [...(history.columns[history.names.indexOf(metric)] ?? [])];
  for (const { step, value } of readBetween(metric)) {
    const before = steps.findLastIndex((at) => at <= step);
    if (steps[before] === step) continue;
    steps.splice(before + 1, 0, step);
    values.splice(before + 1, 0, value);
  }
  return [steps, values];
}
