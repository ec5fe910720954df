import { expect, test } from "@playwright/test";
import { EngineError, EngineLost } from "../../src/engine/client";
import type { Declaration } from "../../src/engine/protocol";
import { csvCell } from "../../src/panels/compare/csv";
import { runTrials, type TrialEngine } from "../../src/panels/compare/pool";
import { chanceOfGap, estimate, t95 } from "../../src/panels/compare/statistics";
import { groupRuns, type Plan, type Run } from "../../src/panels/compare/study";
import { parseValues, suggestValues } from "../../src/panels/compare/values";
import { omissions, verdict } from "../../src/panels/compare/verdict";

const measure = { kind: "final", name: "m" } as const;
const resultOf = (m: number | null) => ({
  final: { m },
  mean: {},
  events: {},
  undecided: {},
  hash: "",
});

function planOf(values: string[], seeds: number): Plan {
  const recipe = { name: "", text: "", sets: [] };
  return {
    title: "",
    recipe,
    seedPath: "seed",
    firstSeed: "1",
    path: "p",
    unit: "",
    values,
    seeds,
    steps: 1,
  };
}

/** A string stands for a failed run. */
function study(columns: Record<string, (number | null | string)[]>) {
  const runs = Object.entries(columns).flatMap(([value, cells]) =>
    cells.map((cell, replicate): Run =>
      typeof cell === "string"
        ? { value, replicate, failure: cell }
        : { value, replicate, result: resultOf(cell) },
    ),
  );
  return { runs, groups: groupRuns(planOf(Object.keys(columns), 3), runs, measure) };
}

test.describe("statistics", () => {
  test("the t limit holds 95% of the density, by plain integration", () => {
    for (const freedom of [1, 2, 3, 4, 7, 10, 29, 199]) {
      // Over u = atan(t), which brings the tails into reach.
      const mass = (end: number) => {
        const slices = 200_000;
        let sum = 0;
        for (let slice = 0.5; slice < slices; slice++) {
          const t = Math.tan((slice * end) / slices);
          sum += (1 + (t * t) / freedom) ** (-(freedom + 1) / 2) * (1 + t * t);
        }
        return (sum * end) / slices;
      };
      expect(mass(Math.atan(t95(freedom))) / mass(Math.PI / 2), `${freedom}`).toBeCloseTo(0.95, 8);
    }
  });

  test("a sample gives its mean, deviation and interval", () => {
    const { mean, deviation, interval } = estimate([1e9 + 1, 1e9 + 2, 1e9 + 3]);
    expect([mean, deviation]).toEqual([1e9 + 2, 1]);
    expect(interval?.high).toBeCloseTo(1e9 + 2 + 4.302653 / Math.sqrt(3), 5);
    expect(estimate([0.1, 0.1, 0.1]).interval).toEqual({ low: 0.1, high: 0.1 });
    expect(estimate([5])).toEqual({ count: 1, mean: 5, deviation: null, interval: null });
    expect(estimate([]).mean).toBeNull();
  });

  test("undefined values and failures are counted, and never taken for 0", () => {
    const { groups, runs } = study({ a: [4, null, 6], b: ["too fast", "too fast", 1] });
    expect(groups).toMatchObject([
      { count: 2, mean: 5, undefinedCount: 1, failedCount: 0 },
      { count: 1, mean: 1, undefinedCount: 0, failedCount: 2 },
    ]);
    expect(omissions(groups, runs, measure)).toEqual([
      expect.stringContaining("In 1 run m was undefined"),
      "2 runs failed: too fast",
    ]);
  });

  test("the verdict claims only what the engine's test has found", () => {
    const says = (columns: Parameters<typeof study>[0], isClear: boolean | null) =>
      verdict(study(columns).groups, "p", isClear);
    expect(says({ a: [1, 2, 3], b: [4, 5, 6] }, false)).toContain("no clear effect of p");
    expect(says({ a: [11, 12, 13], b: [1, 2, 3] }, true)).toContain("higher at p = a than at b");
    expect(says({ a: [1, 1], b: [2, 2] }, true)).toContain("The seeds made no difference");
    expect(says({ a: [1], b: [50, null] }, null)).toContain("too little to compare");
  });

  test("the verdict names every pair that differs", () => {
    const says = (columns: Parameters<typeof study>[0]) =>
      verdict(study(columns).groups, "p", true);
    expect(says({ a: [1, 2, 3], b: [21, 22, 23], c: [11, 12, 13] })).toBe(
      "It matters: the result is higher at p = b than at c and a; and at c than at a. " +
        "Chance does not readily explain that.",
    );
    expect(says({ a: [1, 2, 3], b: [21, 22, 23], c: [20, 21, 23] })).toMatch(
      /higher at p = b and c than at a\..*other pairs may differ too/,
    );
    expect(says({ a: [1, 5], b: [4, 9], c: [8, 12] })).toContain(
      "more seeds to be sure of any one",
    );
  });

  test("a pair's chance is that of Student's table", () => {
    // Equal spreads give 4 degrees of freedom, for which t = 2.776 leaves 5% and 4.604 leaves 1%.
    const chanceAt = (t: number) =>
      chanceOfGap(estimate([1, 2, 3]), estimate([1, 2, 3].map((x) => x + t * Math.sqrt(2 / 3))));
    expect(chanceAt(2.776)).toBeCloseTo(0.05, 4);
    expect(chanceAt(4.604)).toBeCloseTo(0.01, 4);
    // One without spread leaves the other's 2, for which 4.303 leaves 5%.
    const still = estimate([0, 0, 0].map(() => 2 + 4.303 / Math.sqrt(3)));
    expect(chanceOfGap(estimate([1, 2, 3]), still)).toBeCloseTo(0.05, 4);
  });
});

test.describe("values to compare", () => {
  test("are read as people type them", () => {
    expect(parseValues("1, 7,all,")).toEqual(["1", "7", "all"]);
    expect(parseValues(".5 1 1.0 all")).toEqual(["0.5", "1", "all"]);
    expect(parseValues("0,5; 1,5")).toEqual(["0.5", "1.5"]);
    expect(parseValues("0:0.3:4")).toEqual(["0", "0.1", "0.2", "0.3"]);
    expect(parseValues('[1, 2], { bold = 1, timid = 2 }, "a, b"')).toHaveLength(3);
    expect(() => parseValues("0,5, 1,5")).toThrow("decimals with a point");
    expect(() => parseValues("3")).toThrow("two or more");
    expect(() => parseValues("0:1:1000000000")).toThrow("12 values at most");
  });

  test("are suggested within the declared range", () => {
    const count = { kind: "count", low: 1, high: 10, allowsAll: true } as Declaration;
    expect(suggestValues(count, 7)).toEqual(["2", "4", "7", "10", "all"]);
    const width = { kind: "number", low: 0, high: null, excludesLow: true } as Declaration;
    expect(suggestValues(width, null)).toEqual(["0.5", "1", "2"]);
  });

  test("start no formula in a spreadsheet", () => {
    expect(["=1+1", " @a", "-1+1", "+1", -1.5e-7, "-2", 'a,"b"', null].map(csvCell)).toEqual([
      ...["'=1+1", "' @a", "'-1+1", "'+1"],
      ...["-1.5e-7", "-2", '"a,""b"""', ""],
    ]);
  });
});

test.describe("the pool of engines", () => {
  function poolOf(answer: (call: number) => Promise<unknown>, engines = Infinity) {
    const counts = { opened: 0, closed: 0, calls: 0 };
    const open = () => {
      if (counts.opened >= engines) return Promise.reject(new Error("full"));
      counts.opened++;
      const engine = { ask: () => answer(counts.calls++), close: () => void counts.closed++ };
      return Promise.resolve(engine as TrialEngine);
    };
    return { size: 2, open, counts };
  }
  const plan = planOf(["a", "b"], 3);
  const never = new AbortController().signal;

  test("goes on after a refusal, and replaces an engine that died", async () => {
    const errors = [new EngineError({ message: "refused" }), new EngineLost("died")];
    const pool = poolOf((call) =>
      errors[call] ? Promise.reject(errors[call]) : Promise.resolve(resultOf(1)),
    );
    const runs: Run[] = [];
    await runTrials(plan, pool, never, (run) => runs.push(run));
    expect(
      runs
        .map((run) => `${run.value}${run.replicate}`)
        .sort()
        .join(),
    ).toBe("a0,a1,a2,b0,b1,b2");
    expect(runs.flatMap((run) => ("failure" in run ? run.failure : []))).toEqual([
      "refused",
      "died",
    ]);
    expect(pool.counts).toEqual({ opened: 3, closed: 3, calls: 6 });
  });

  test("makes do with one engine, and fails with none", async () => {
    const answer = () => Promise.resolve(resultOf(1));
    const runs: Run[] = [];
    await runTrials(plan, poolOf(answer, 1), never, (run) => runs.push(run));
    expect(runs).toHaveLength(6);
    await expect(runTrials(plan, poolOf(answer, 0), never, () => undefined)).rejects.toThrow(
      "full",
    );
  });
});
