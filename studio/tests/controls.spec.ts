import { expect, test } from "./fixture";
import {
  box,
  button,
  enter,
  pond,
  search,
  slider,
  started,
  stepCount,
  survivors,
} from "./support/shell";

test("a slider moves the metric, and its change can be undone", async ({ page, studio }) => {
  await studio.openText(pond);
  const measured = page.getByRole("status", { name: "fish.speed" });
  await button(page, "Play").click();
  await expect(measured).toHaveText(/^0\.30*$/);

  await slider(page, "fish speed").fill("0.8");
  await expect(box(page, "fish speed")).toHaveValue("0.8");
  await expect(measured).toHaveText(/^0\.80*$/);

  await button(page, "Set fish speed back to 0.3").click();
  await expect(measured).toHaveText(/^0\.30*$/);
  await expect(button(page, /^Set fish speed back/)).toBeHidden();
});

test("a dragged slider never jumps back, and its last value wins", async ({ page, studio }) => {
  await studio.openText(pond);
  await button(page, "Play").click();
  const shown = await slider(page, "fish count").evaluate(async (input: HTMLInputElement) => {
    const values = [];
    for (let count = 31; count <= 60; count++) {
      input.valueAsNumber = count;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      if (count % 3 === 0) await new Promise(requestAnimationFrame);
      values.push(input.valueAsNumber);
    }
    return values;
  });
  expect(shown).toEqual(Array.from({ length: 30 }, (_, index) => 31 + index));
  await expect(survivors(page).first()).toHaveText("fish 60 alive");
  await expect(slider(page, "fish count")).toHaveAttribute("max", "100");
});

test("counts act at once, also beyond the slider's end", async ({ page, studio }) => {
  await studio.openText(pond);
  await button(page, "Single step").click();
  await enter(page, "fish count", "250");
  await slider(page, "shark count").fill("5");
  await expect(survivors(page)).toHaveText(["fish 250 alive", "shark 5 alive"]);
  await expect(slider(page, "fish count")).toHaveValue("250");
  await expect(stepCount(page)).toHaveText("Step 1");

  await slider(page, "obstacles count").fill("3");
  await button(page, "fish school accounted fish: all").click();
  await expect(page).toHaveURL(/obstacles.count=3/);
  await expect(page).toHaveURL(/accounted_fish=%22all%22/);
  await button(page, "Restore all").click();
  await expect(survivors(page)).toHaveText(["fish 30 alive", "shark 2 alive"]);
});

test("a slider reaches the values that the scenario compares", async ({ page, studio }) => {
  await studio.openText(`${pond}compare.crowd = { vary = "shark.count", values = [0, 40] }`);
  await slider(page, "shark count").fill("40");
  await expect(survivors(page).last()).toHaveText("shark 40 alive");
});

test("a refused value shows why at its control, and stays to be mended", async ({
  page,
  studio,
}) => {
  await studio.openText(pond);
  await enter(page, "fish count", "-4");
  await expect(box(page, "fish count")).toHaveAccessibleDescription(/-4.*How many there are/s);
  await expect(box(page, "fish count")).toHaveValue("-4");
  await expect(survivors(page).first()).toHaveText("fish 30 alive");
  await enter(page, "fish count", "4");
  await expect(survivors(page).first()).toHaveText("fish 4 alive");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a value that is not live waits for a restart", async ({ page, studio }) => {
  await studio.openText(pond);
  await button(page, "Single step").click();
  await search(page, "world");
  await enter(page, "world size", "[1, 2, 3, 4]");
  await expect(box(page, "world size")).toHaveAttribute("aria-invalid", "true");
  await enter(page, "world size", "[50, 20]");
  await page.getByRole("combobox", { name: "world edges" }).selectOption("walls");
  await expect(page.getByText("2 changes wait")).toBeVisible();
  await expect(stepCount(page)).toHaveText("Step 1");

  await button(page, "Restart now").first().click();
  await expect(stepCount(page)).toHaveText("Step 0");
  await expect(page.getByText("This change needs a restart.")).toHaveCount(0);
  await button(page, "Info").click();
  await expect(page.getByRole("dialog")).toContainText("50 × 20, with walls");
});

test("each kind of value has a control", async ({ page, studio }) => {
  await studio.openText(`${pond}\n[vars]\nn = 4\n[species.fish.morale]\n`);
  await started(page);
  const recipeHas = (set: string) =>
    expect.poll(() => decodeURIComponent(page.url())).toContain(`set=${set}`);

  await page.getByText("Obstacles", { exact: true }).click();
  await page.getByRole("switch", { name: "obstacles block sight" }).check();
  await recipeHas("obstacles.block_sight=true");
  await enter(page, "obstacles discs", "[[5, 5, 2]]");
  await recipeHas("obstacles.discs=[[5, 5, 2]]");

  await search(page, "fish");
  await page.getByRole("group", { name: "fish enemies" }).getByText("shark").click();
  await recipeHas('species.fish.enemies=["shark"]');
  await enter(page, "fish color", "teal");
  await recipeHas('species.fish.color="teal"');

  await search(page, "kill");
  await enter(page, "fish morale kill", "50");
  await recipeHas("species.fish.morale.kill=50");
  await enter(page, "fish morale kill", "");
  await expect(page.getByText("Unset: no deaths")).toBeVisible();

  await button(page, "Help on fish speed").click();
  await button(page, "Depend on mood").click();
  await enter(page, "fish speed timid", "0.6");
  await recipeHas("species.fish.speed={ bold = 0.3, timid = 0.6 }");

  await enter(page, "shark count", "= 2 * n");
  await expect(survivors(page).last()).toHaveText("shark 8 alive");
  await search(page, "vars");
  await slider(page, "n").fill("5");
  await expect(survivors(page).last()).toHaveText("shark 10 alive");
  await expect(box(page, "shark count")).toHaveValue("= 2 * n");
});

test("undoing a change brings back the formula that it replaced", async ({ page, studio }) => {
  await studio.openText(`
    vars.n = 4
    species.fish.count = "= 2 * n"
    studio.controls = ["n", "fish.count"]`);
  await enter(page, "fish count", "3");
  await expect(survivors(page)).toHaveText(["fish 3 alive"]);
  await button(page, /^Set fish count back/).click();
  await slider(page, "n").fill("6");
  await expect(survivors(page)).toHaveText(["fish 12 alive"]);
  await expect(button(page, /^Set fish count back/)).toBeHidden();
});

test("a variable that feeds the start offers a restart", async ({ page, studio }) => {
  await studio.openText(`
    vars.side = 20
    world.size = ["= side", 10]
    species.fish.count = 5
    studio.controls = ["side"]`);
  await enter(page, "side", "30");
  await button(page, "Restart now").click();
  await expect(button(page, "Restart now")).toBeHidden();
  await button(page, "Info").click();
  await expect(page.getByRole("dialog")).toContainText("30 × 10");
});

test("a search brings its matches into view", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1024, height: 600 });
  await studio.openText(pond);
  await search(page, "latency");
  await expect(page.getByRole("slider", { name: "shark latency" })).toBeInViewport();
  await expect(page.getByRole("searchbox")).toBeInViewport();
});

test("keys work after a number is entered or a speed chosen", async ({ page, studio }) => {
  await studio.openText(pond);
  await enter(page, "fish count", "-4");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(box(page, "fish count")).toBeFocused();
  await enter(page, "fish count", "12");
  await expect(box(page, "fish count")).not.toBeFocused();
  await page.keyboard.press("s");
  await expect(stepCount(page)).toHaveText("Step 1");

  await enter(page, "fish count", "13");
  await page.keyboard.press("s");
  await expect(stepCount(page)).toHaveText("Step 2");
  await expect(survivors(page).first()).toHaveText("fish 13 alive");

  const speed = page.getByRole("combobox", { name: "Speed" });
  await speed.click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(speed).toHaveValue("60");
  await page.keyboard.press("s");
  await expect(stepCount(page)).toHaveText("Step 3");
  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
});

test("a refusal gives its numbers in a few digits", async ({ page, studio }) => {
  await studio.openText(pond);
  await enter(page, "fish count", "= 100 / 3");
  await expect(page.getByRole("alert")).toContainText("gives 33.33333;");
});

test("a card's suggestion that adds to another brings both", async ({ page, studio }) => {
  await studio.open();
  await button(page, "Try broken stop = true").click();
  await expect(box(page, "relief at")).toHaveValue("160");
  await button(page, "Go fast").click();
  await expect(page.getByText("The event 'broken' ended the run.")).toBeVisible();
});
