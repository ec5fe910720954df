import { expect, test } from "./fixture";
import {
  expectFish,
  expectStep,
  openPond,
  playToEnd,
  scrubTo,
  setFishCount,
  shownHash,
  summaryOf,
} from "./support/panels";
import { button, enter, search } from "./support/shell";

test("going back and playing on ends in the same state, edits included @both", async ({
  page,
  studio,
}) => {
  await openPond(page, studio, "\n[events.bell]\nat = 25\n");
  await playToEnd(page);
  const untouched = await shownHash(page);
  expect(untouched).toBe((await summaryOf(studio, "test.toml")).hash);
  await expect(page.getByRole("img", { name: "Event bell at step 25" })).toBeVisible();

  await scrubTo(page, 13);
  expect(await shownHash(page)).toBe((await summaryOf(studio, "test.toml", "--steps", "13")).hash);
  const hint = page.getByText("An edit here drops what lies ahead");
  await expect(hint).toBeVisible();
  await setFishCount(page, 30);
  await expect(hint).toBeHidden();
  await playToEnd(page);
  const edited = await shownHash(page);
  expect(edited).not.toBe(untouched);

  await scrubTo(page, 6);
  await page.keyboard.press("ArrowLeft");
  await expectStep(page, 5);
  await expectFish(page, 20);
  await playToEnd(page);
  expect(await shownHash(page)).toBe(edited);
});

test("an event that is moved across the present waits for a restart, and comes once", async ({
  page,
  studio,
}) => {
  await openPond(page, studio, '[events.relief]\nat = 10\nadd = { species = "fish", count = 5 }');
  await playToEnd(page);
  await search(page, "relief at");
  const waits = page.getByText("1 change waits");
  for (const [now, at] of [
    [20, "30"],
    [7, "5"],
  ] as const) {
    await scrubTo(page, now);
    await enter(page, "relief at", at);
    await expect(waits).toBeVisible();
    await playToEnd(page);
    await expectFish(page, 25);
    await button(page, "Restart").click();
    await expectStep(page, 0);
    await playToEnd(page);
    await expectFish(page, 25);
    await expect(page.getByRole("img", { name: `Event relief at step ${at}` })).toBeVisible();
  }
});

test("plots show the present values, and any metric can be added", async ({ page, studio }) => {
  await openPond(page, studio);
  await playToEnd(page);
  const reading = (metric: string) => page.getByRole("status", { name: metric });
  const at = async (step: string, metric: string) =>
    (await summaryOf(studio, "test.toml", "--steps", step)).final[metric]?.toPrecision(3) ?? "";
  await expect(reading("fish.polarization")).toHaveText(await at("40", "fish.polarization"));
  await scrubTo(page, 20);
  await expect(reading("fish.polarization")).toHaveText(await at("20", "fish.polarization"));

  await page.getByRole("button", { name: "Choose metrics to plot" }).click();
  await page.getByRole("checkbox", { name: "fish.rotation" }).check();
  await page.keyboard.press("Escape");
  await expect(reading("fish.rotation")).toHaveText(await at("20", "fish.rotation"));
  await page.getByRole("button", { name: "Remove the plot of alive" }).click();
  await expect(page.getByRole("figure", { name: "Plot of alive" })).toBeHidden();

  // One fish has no polarization, which is not 0.
  await setFishCount(page, 1);
  await playToEnd(page);
  await expect(reading("fish.polarization")).toHaveText("–");
});
