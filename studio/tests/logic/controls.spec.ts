import { expect, test } from "@playwright/test";
import { sliderRange } from "../../src/controls/range";
import type { Declaration } from "../../src/engine/protocol";

test("sliders get comfortable ranges", () => {
  const range = (declared: Partial<Declaration>, usual: number, include: number[] = []) => {
    const full = { kind: "number", unit: "", low: 0, high: 1e10, ...declared } as Declaration;
    const { min, max, step } = sliderRange(full, usual, include);
    return [min, max, step];
  };
  expect(range({ excludesLow: true }, 14)).toEqual([0.2, 50, 0.2]);
  expect(range({ high: 1 }, 0.02)).toEqual([0, 1, 0.005]);
  expect(range({ low: -1e6, high: 1e6 }, -0.1)).toEqual([-0.3, 0.3, 0.002]);
  expect(range({ low: -360, high: 360, unit: "degrees" }, 50)).toEqual([-360, 360, 1]);
  expect(range({ kind: "count", high: null }, 0)).toEqual([0, 10, 1]);
  expect(range({ kind: "count", low: 1, high: 256 }, 7)).toEqual([1, 25, 1]);
  expect(range({ kind: "count", high: null }, 700, [9000])).toEqual([0, 15000, 50]);
});
