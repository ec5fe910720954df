import { expect, test } from "./fixture";
import {
  editorField as field,
  expectFish,
  openPond,
  pond,
  setFishCount,
  showTab,
  shownHash,
  summaryOf,
  write,
} from "./support/panels";
import { button, search, slider, survivors } from "./support/shell";

test("an error shows at its line, and the text outlasts a failed apply, tabs and a reload @both", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  const panel = await showTab(page, "Editor");
  await write(page, pond.replace("speed = 0.5", "sped = 0.5"));
  await expect(panel.getByRole("alert")).toContainText(/test\.toml:9:.*speed/s);
  await expect(panel.locator(".cm-line:has(.cm-lintRange-error)")).toHaveText("sped = 0.5");

  await page.keyboard.press("Control+Enter");
  await showTab(page, "Controls");
  await showTab(page, "Editor");
  await expect(field(page)).toContainText("sped = 0.5");
  await page.reload();
  await expectFish(page, 20);
  await showTab(page, "Editor");

  await panel.getByRole("button", { name: "Line 9" }).click();
  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText("speed = 0.25");
  await expect(panel.getByRole("alert")).toBeHidden();
  await page.keyboard.press("Control+Enter");
  await expect(panel.getByText("not applied yet")).toBeHidden();
  await page.getByRole("button", { name: "Single step" }).click();
  const wanted = await summaryOf(studio, "test.toml", "--steps", "1", "--set", "fish.speed=0.25");
  expect(await shownHash(page)).toBe(wanted.hash);
});

test("a slider's value stays on top of the text, until the text changes it", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  await setFishCount(page, 30);
  const panel = await showTab(page, "Editor");
  await expect(panel.getByRole("checkbox", { name: "species.fish.count = 30" })).toBeChecked();

  await write(page, pond.replace("Pond", "Lake"));
  await panel.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByRole("heading", { name: "Lake" })).toBeVisible();
  await expectFish(page, 30);

  await write(page, pond.replace("count = 20", "count = 12"));
  await panel.getByRole("button", { name: "Apply" }).click();
  await expectFish(page, 12);
  await expect(panel.getByRole("checkbox")).toBeHidden();
});

test("a new scenario is taken after a slider has moved, and Undo brings back both", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  await search(page, "fish latency");
  await slider(page, "fish latency").fill("0.3");
  const panel = await showTab(page, "Editor");
  await write(page, "species.ant.count = 3");
  await button(page, "Apply").click();
  await expect(survivors(page)).toHaveText(["ant 3 alive"]);
  await expect(page.getByText("takes the place of your species.fish.latency")).toBeVisible();

  await button(page, "Undo").click();
  await expectFish(page, 20);
  await expect(panel.getByRole("checkbox", { name: "species.fish.latency = 0.3" })).toBeChecked();
  await expect(field(page)).toHaveText("species.ant.count = 3");
  await button(page, "Redo").click();
  await expect(survivors(page)).toHaveText(["ant 3 alive"]);
  await expect(panel.getByText("not applied yet")).toBeHidden();
});
