// The page of `throng dis --studio`.
import { expect, test } from "./fixture";
import { battleSides } from "./support/exercise";
import { button, enter, stepCount, survivors } from "./support/shell";

test("the page follows a battle between two programs", async ({ page, studio }) => {
  const { white, black } = await battleSides();
  const address = await studio.startDis(...white, "--steps=30");
  await page.goto(address);
  await expect(survivors(page)).toHaveText([/white 300 alive/]);
  await expect(page.getByText("Waiting for the distributed simulation")).toBeVisible();

  // At this pace it never takes a second step, so its agents stay.
  await studio.startDis(...black, "--rate=0.001");
  await expect(page.getByText("The run has ended at step 30.")).toBeVisible();
  await expect(stepCount(page)).toHaveText("Step 30");
  await expect(survivors(page)).toHaveText([/black 150 alive/, /white 300 alive/]);
  await expect(button(page, "Go on")).toBeHidden();

  await page.getByRole("combobox", { name: "Speed" }).selectOption({ index: 0 });
  await button(page, "Again").click();
  await expect(page.getByText("This page follows a distributed simulation")).toBeVisible();
  await page.reload();
  await expect(stepCount(page)).toHaveText("Step 30");

  // Other values make a run of the page's own, with both sides.
  await button(page, /^Try black count/).click();
  await expect(survivors(page)).toHaveText([/black 240 alive/, /white 300 alive/]);
  await expect(button(page, "Go on")).toBeVisible();
  await page.goto("about:blank");
  await page.goto(address);
  await expect(page.getByText("The run has ended at step 30.")).toBeVisible();
  await enter(page, "white count", "5");
  await button(page, "Restart now").click();
  await expect(survivors(page)).toHaveText([/black 150 alive/, /white 5 alive/]);
});
