import { expect, test } from "./fixture";
import {
  downloaded,
  drop,
  expectFish,
  expectStep,
  linkOf,
  openPond,
  savedScenario,
  setFishCount,
  showTab,
  shownHash,
  summaryOf,
} from "./support/panels";
import { button, search } from "./support/shell";

const rowsOf = (csv: string) =>
  csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));

test("Compare has the command line's figures, and a dot shows its run @both", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  // The other engines need this file too.
  const map = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";
  await studio.write("rock.map", map);
  await drop(page, { "rock.map": map });
  await expect(page.getByText("rock.map as its map")).toBeVisible();

  const panel = await showTab(page, "Compare");
  await panel.getByLabel("Parameter").selectOption("species.fish.school.accounted_fish");
  await panel.getByLabel("Values").fill("1, all");
  await panel.getByLabel("Seeds").fill("3");
  await panel.getByLabel("Steps").fill("30");
  await panel.getByRole("button", { name: "Run the comparison" }).click();
  await expect(panel.getByRole("status")).toContainText(/It matters|no clear effect/);

  const run = (value: string, seed: number) =>
    summaryOf(
      studio,
      "test.toml",
      "--steps",
      "30",
      "--seed",
      `${seed}`,
      "--set",
      `accounted_fish=${value}`,
      "--set",
      "obstacles.map=rock.map",
    );
  const save = (name: string) =>
    downloaded(page, studio, () => panel.getByRole("button", { name }).click());
  const runs = rowsOf((await save("Runs as CSV")).text);
  const means = rowsOf((await save("Means as CSV")).text);
  expect(runs[0]?.slice(1, 4)).toEqual(["seed", "steps", "mean.fish.polarization"]);
  for (const value of ["1", "all"]) {
    const summaries = await Promise.all([1, 2, 3].map((seed) => run(value, seed)));
    const found = summaries.map((summary) => summary.mean["fish.polarization"] ?? NaN);
    const own = runs.filter((row) => row[0] === value);
    expect(own.map((row) => Number(row[3]))).toEqual(found);
    expect(own.map((row) => row.at(-2))).toEqual(summaries.map((summary) => summary.hash));

    const mean = found.reduce((a, b) => a + b) / 3;
    const error = Math.sqrt(found.reduce((sum, each) => sum + (each - mean) ** 2, 0) / 6);
    expect(Number(means.find((row) => row[0] === value)?.[6])).toBeCloseTo(
      mean + 4.30265273 * error,
      7,
    );
    await expect(panel.getByRole("row", { name: new RegExp(`^${value} 3 `) })).toContainText(
      mean.toPrecision(4),
    );
  }

  const svg = (await save("Plot as SVG")).text;
  const dots = await page.evaluate(
    (text) =>
      new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("svg circle").length,
    svg,
  );
  expect(dots).toBe(6);
  expect(svg).toContain("95% t interval");

  await panel.getByRole("button", { name: "Watch all, seed 2" }).press("Enter");
  await expectStep(page, 30);
  expect(await shownHash(page)).toBe((await run("all", 2)).hash);
});

test("a dot's run leaves the user's own alone, and a waiting change counts", async ({
  page,
  studio,
}) => {
  await openPond(
    page,
    studio,
    'compare.a = { title = "Reach?", vary = "sensory_range", values = [2, 9], seeds = 2 }',
  );
  await button(page, "Single step").click();
  await setFishCount(page, 30);
  await search(page, "world edges");
  await page.getByRole("combobox", { name: "world edges" }).selectOption("walls");
  const own = { hash: await shownHash(page), text: await savedScenario(page, studio) };
  expect(own.text).toContain('edges = "walls"');

  const panel = await showTab(page, "Compare");
  await panel.getByLabel("Values").fill("2, 5");
  await panel.getByLabel("Seeds").fill("2");
  await panel.getByLabel("Steps").fill("3");
  await button(page, "Run the comparison").click();
  await button(page, /^Watch 5, seed 2/).press("Enter");
  await expectStep(page, 3);
  await expectFish(page, 5);
  expect(await savedScenario(page, studio)).toBe(own.text);
  expect(await linkOf(page)).toMatch(/seed=1&set=species.fish.count=30&set=world.edges=\S*walls/);

  await button(page, "Reach?").click();
  await expect(panel).toContainText(/40 steps, seeds 1 to 2, with fish.count = 30, world.edges/);
  expect(await shownHash(page)).toBe(own.hash);

  await button(page, /^Watch 9, seed 2/).press("Enter");
  await expectStep(page, 40);
  await button(page, "Back to your run").click();
  await expectStep(page, 1);
  expect(await shownHash(page)).toBe(own.hash);
  await showTab(page, "Controls");
  await expect(page.getByText("1 change waits")).toBeVisible();

  // A change makes the watched run the user's, and says so.
  await showTab(page, "Compare");
  await button(page, /^Watch 9, seed 2/).press("Enter");
  await expect(button(page, "Back to your run")).toBeVisible();
  await showTab(page, "Controls");
  await setFishCount(page, 12);
  await expect(page.getByText("You go on from the run with")).toBeVisible();
  await button(page, "Undo").click();
  await expectFish(page, 30);
  expect(await shownHash(page)).toBe(own.hash);
});

test("a scenario's experiment is one click, and says which runs gave nothing", async ({
  page,
  studio,
}) => {
  await openPond(
    page,
    studio,
    `
[events.crowded]
when = "fish.alive > 5"

[studio.compare.size]
title = "Does size matter?"
vary = "fish.count"
values = [1, 10]
metric = "fish.polarization"
seeds = 2
steps = 20
`,
  );
  const panel = await showTab(page, "Compare");
  await panel.getByRole("button", { name: "Does size matter?" }).click();
  await expect(panel.getByRole("status")).toContainText("too little to compare");
  await expect(panel).toContainText("In 2 runs fish.polarization was undefined");

  await panel.getByRole("combobox", { name: "Measure" }).selectOption("crowded");
  await expect(panel).toContainText("In 2 runs the event never fired");
  await expect(panel.getByRole("row", { name: "10 2 1 1 to 1" })).toBeVisible();

  await panel.getByLabel("Values").fill("10, -3");
  await panel.getByRole("button", { name: "Run the comparison" }).click();
  await expect(panel).toContainText(/2 runs failed: .*count/);
});

test("the 1991 model's runs differ by its own generator's seed", async ({ page, studio }) => {
  await studio.open("bugs-1991");
  const panel = await showTab(page, "Compare");
  await panel.getByLabel("Parameter").selectOption("bugs.switch");
  await panel.getByLabel("Values").fill("2, 3");
  await panel.getByLabel("Seeds").fill("2");
  await panel.getByLabel("Steps").fill("10");
  await panel.getByRole("button", { name: "Run the comparison" }).click();
  await expect(panel.getByRole("status")).not.toBeEmpty();
  await expect(panel).toContainText("seeds 59 to 60");

  const save = () => panel.getByRole("button", { name: "Runs as CSV" }).click();
  const [header, ...runs] = rowsOf((await downloaded(page, studio, save)).text);
  expect(header?.[1]).toBe("bugs.generator_seed");
  const sets = ["--set", "switch=2", "--set", "generator_seed=60"];
  const { hash } = await summaryOf(studio, "bugs-1991", "--steps", "10", ...sets);
  expect(runs[1]?.at(-2)).toBe(hash);
  expect(runs[0]?.at(-2)).not.toBe(hash);

  await panel.getByRole("button", { name: "Watch 2, seed 60" }).press("Enter");
  await expectStep(page, 10);
  expect(await shownHash(page)).toBe(hash);
});

test("the live run goes on during a comparison, which can be stopped", async ({ page, studio }) => {
  await openPond(page, studio);
  const panel = await showTab(page, "Compare");
  await panel.getByLabel("Steps").fill("1000000000");
  await panel.getByRole("button", { name: "Run the comparison" }).click();
  await expect(panel.getByRole("progressbar")).toBeVisible();
  await page.getByRole("button", { name: "Single step" }).click();
  await expectStep(page, 1);
  await expectFish(page, 20);
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect(panel.getByRole("status")).toContainText("Stopped after 0 of");
});
