import { expect, test } from "./fixture";
import { colors, pond, Stage, tank } from "./support/stage";

test("agents are added, dragged and removed with the mouse", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  await stage.drag(stage.at(30, 40), stage.at(55, 40));
  await stage.expectAt(colors.shark, stage.at(55, 40));

  await stage.press("Remove agents");
  await stage.drag(stage.at(60, 15), stage.at(80, 15));
  await expect(stage.legend).not.toContainText("fish 1 alive");
  await expect(stage.legend).toContainText("shark 1 alive");

  await stage.press("Add agents");
  await page.getByLabel("Species to add").selectOption("fish");
  await stage.click(stage.at(20, 20));
  await expect(stage.legend).toContainText("fish 1 alive");
  await stage.expectAt(colors.fish, stage.at(20, 20), 6);
  await stage.drag(stage.at(20, 10), stage.at(60, 10));
  await expect(stage.legend).toContainText(/fish \d{2,} alive/);
});

test("obstacles are drawn and erased", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  await stage.press("Draw a polygon");
  // A U of 30 by 20, with a gap of 10 by 10.
  const corners = [
    [10, 5],
    [40, 5],
    [40, 25],
    [30, 25],
    [30, 15],
    [20, 15],
    [20, 25],
    [10, 25],
    [10, 5],
  ] as const;
  for (const [x, y] of corners) await stage.click(stage.at(x, y));
  await expect.poll(async () => Math.abs((await stage.rockArea()) - 500)).toBeLessThan(15);

  await stage.press("Erase obstacles");
  await stage.click(stage.at(15, 10));
  await expect.poll(() => stage.rockArea()).toBeLessThan(1);

  await stage.press("Draw obstacles");
  await stage.drag(stage.at(40, 30), stage.at(40, 50));
  await stage.press("Inspect and drag");
  await expect.poll(() => stage.rockArea()).toBeGreaterThan(70);
  // The wall is real: unhindered, the shark would be at x = 48 by then.
  await stage.takeSteps(60);
  expect((await stage.find(colors.shark)).x).toBeLessThan(stage.at(40, 0).x);
});

test("a polygon that begins beyond a wrapped edge stays there", async ({ page, studio }) => {
  await studio.openText(pond("wrap"));
  const stage = await Stage.on(page);
  await stage.press("Draw a polygon");
  const corners = [
    [-1, 5],
    [20, 5],
    [20, 25],
    [-1, 25],
    [-1, 5],
  ] as const;
  for (const [x, y] of corners) await stage.click(stage.at(x, y));
  await expect.poll(async () => Math.abs((await stage.rockArea()) - 420)).toBeLessThan(25);
  await expect(page).toHaveURL(/polygons/);
  expect(page.url()).not.toMatch(/\.\d{4}/);
});

test("a predator is held while the run plays, and swims on when let go", async ({
  page,
  studio,
}) => {
  await studio.openText(pond(), "--set", "fish.speed=0.05", "--set", "fish.latency=0");
  const stage = await Stage.on(page);
  await stage.press("Trails");
  await stage.dragAndHold(stage.at(30, 40), stage.at(76, 15));
  await stage.expectAt(colors.shark, stage.at(76, 15), 6);
  await page.keyboard.press("p");
  // The fish, which headed east, flees west.
  await expect.poll(async () => (await stage.find(colors.fish)).x).toBeLessThan(stage.at(69, 0).x);

  const ahead = stage.at(50, 40);
  await page.mouse.move(ahead.x, ahead.y, { steps: 3 });
  await stage.expectAt(colors.shark, ahead, 6);
  const arrived = await stage.step();
  await expect.poll(() => stage.step()).toBeGreaterThan(arrived + 30);
  await stage.expectAt(colors.shark, ahead, 6);

  await page.mouse.up();
  await expect
    .poll(async () => Math.abs((await stage.find(colors.shark)).x - ahead.x))
    .toBeGreaterThan(30);
});

test("a click selects an agent and shows its zone", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  const firstSeries = 0x0072b2;
  const follow = page.getByRole("button", { name: "Follow the selected agent" });
  await expect(follow).toBeDisabled();
  await stage.click(stage.at(70, 15));
  await expect(page.getByRole("tabpanel")).toContainText("flee");
  await expect
    .poll(async () => Math.abs((await stage.find(firstSeries, 60)).bottom - stage.at(70, 5).y))
    .toBeLessThan(3);
  await stage.click(stage.at(10, 10));
  await expect(follow).toBeDisabled();
});

test("every tool works from the keyboard", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  const type = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await stage.picture.focus();
  await type("Enter", "m", "Escape");
  await stage.expectAt(colors.shark, stage.at(50, 30));
  await type("3", "Enter");
  await expect(stage.legend).not.toContainText("shark 1 alive");
  await type("2", "Enter", "Enter");
  await expect(stage.legend).toContainText("fish 3 alive");

  await type("3", "Enter", "4", "Enter", "1");
  await expect.poll(() => stage.rockArea()).toBeGreaterThan(5);
  await type("6", "Enter", "1");
  await expect.poll(() => stage.rockArea()).toBeLessThan(1);
  await type(
    "5",
    "Enter",
    "ArrowLeft",
    "ArrowLeft",
    "Enter",
    "ArrowUp",
    "ArrowUp",
    "Enter",
    "Enter",
  );
  await expect.poll(() => stage.rockArea()).toBeGreaterThan(5);
});

test("in 3-D an agent is dragged and removed at its own depth", async ({ page, studio }) => {
  await studio.openText(tank);
  const stage = await Stage.on(page);
  await expect(page.getByRole("button", { name: "Draw a polygon" })).toBeDisabled();
  const from = await stage.find(colors.shark, 110);
  const to = { x: from.x + 90, y: from.y + 40 };
  await stage.drag(from, to);
  await stage.expectAt(colors.shark, to, 6, 110);
  await stage.press("Remove agents");
  await stage.click(to);
  await expect(stage.legend).not.toContainText("shark 1 alive");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true });

  test("a tap uses the tool, and a pinch zooms without a mark", async ({ page, studio }) => {
    await studio.openText(pond());
    const stage = await Stage.on(page);
    await stage.press("Add agents");
    await page.getByLabel("Species to add").selectOption("fish");

    const before = await stage.find(colors.shark);
    const session = await page.context().newCDPSession(page);
    const fingers = (away: number) =>
      [-1, 1].map((side) => ({ x: before.x + side * away, y: before.y }));
    await session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: fingers(40),
    });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect
      .poll(async () => (await stage.find(colors.shark)).count / before.count)
      .toBeGreaterThan(3.5);
    await stage.expectAt(colors.shark, before);

    await page.touchscreen.tap(before.x, before.y + 80);
    await expect(stage.legend).toContainText("fish 2 alive");
  });
});
