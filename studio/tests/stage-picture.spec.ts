import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "./fixture";
import { colors, pond, Stage, tank } from "./support/stage";

test.describe("on a screen with finer pixels", () => {
  test.use({ deviceScaleFactor: 1.5 });

  test("agents are drawn where the command line has them", async ({ page, studio }) => {
    await studio.openText(pond(), "--set", "*.randomness=0.05");
    await studio.throng(
      "run",
      "test.toml",
      "--set",
      "*.randomness=0.05",
      "--steps",
      "20",
      "--out",
      "out",
    );
    const table = await readFile(path.join(studio.folder, "out", "agents.csv"), "utf8");
    const stage = await Stage.on(page);
    await stage.takeSteps(20);
    for (const name of ["fish", "shark"] as const) {
      const [, , x, y] =
        table
          .split("\n")
          .find((row) => row.startsWith(name))
          ?.split(",") ?? [];
      await stage.expectAt(colors[name], stage.at(Number(x), Number(y)));
    }
    const ratio = (canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth;
    expect(await stage.picture.evaluate(ratio)).toBeCloseTo(1.5, 2);
  });
});

test("the view pans, zooms about the pointer, and fits again", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  await stage.drag(stage.at(50, 20), stage.at(60, 10));
  await stage.expectAt(colors.shark, stage.at(40, 30));

  const before = await stage.find(colors.shark);
  await page.mouse.move(before.x, before.y);
  await page.mouse.wheel(0, -350);
  await expect
    .poll(async () => (await stage.find(colors.shark)).count / before.count)
    .toBeGreaterThan(3);
  await stage.expectAt(colors.shark, before);

  await stage.press("Show the whole world");
  await stage.expectAt(colors.shark, stage.at(30, 40));
});

test("a tank is orbited by dragging and by the arrows", async ({ page, studio }) => {
  await studio.openText(tank);
  const stage = await Stage.on(page);
  const before = await stage.find(colors.shark, 110);
  // The shark is on the near side, which goes with the pointer.
  await stage.drag({ x: before.x, y: before.y + 100 }, { x: before.x + 100, y: before.y + 100 });
  await expect
    .poll(async () => (await stage.find(colors.shark, 110)).x)
    .toBeGreaterThan(before.x + 50);
  for (let press = 0; press < 5; ++press) await page.keyboard.press("ArrowRight");
  await stage.expectAt(colors.shark, before, 2, 110);
});

test("a followed agent stays in the middle across a wrapped edge", async ({ page, studio }) => {
  await studio.openText(pond("wrap"), "--set", "shark.speed=10");
  const stage = await Stage.on(page);
  await stage.click(stage.at(30, 40));
  await stage.press("Follow the selected agent");
  for (const steps of [6, 2]) {
    await stage.takeSteps(steps);
    await stage.expectAt(colors.shark, stage.at(50, 30), 6);
  }
});

test("a trail lies behind its agent, and pans with it", async ({ page, studio }) => {
  await studio.openText(pond(), "--set", "shark.speed=1.5");
  const stage = await Stage.on(page);
  // A few at a time, since a trail is made of the frames that the page has seen.
  for (let step = 0; step < 3; ++step) await stage.takeSteps(4);
  const paleMagenta = 0xefa0fb;
  const awayFrom = (x: number) => async () =>
    Math.abs((await stage.find(paleMagenta, 25)).left - stage.at(x, 0).x);
  await expect.poll(awayFrom(30)).toBeLessThan(6);
  await stage.drag(stage.at(50, 20), stage.at(60, 20));
  await expect.poll(awayFrom(40)).toBeLessThan(6);
  await stage.press("Trails");
  await expect.poll(awayFrom(55)).toBeLessThan(6);
});

test("obstacles reach over a wrapped edge", async ({ page, studio }) => {
  const obstacles = `[obstacles]
discs = [[1, 1, 10]]
polygons = [[[50, 50], [60, 50], [60, 70], [50, 70]]]`;
  await studio.openText(pond("wrap") + obstacles);
  const stage = await Stage.on(page);
  expect(Math.abs((await stage.rockArea()) - (100 * Math.PI + 200))).toBeLessThan(25);
});

test("a layer is painted around its source, and has a key", async ({ page, studio }) => {
  await studio.openText(pond() + 'climb.danger = { of = ["shark"], width = 8 }');
  const stage = await Stage.on(page);
  await stage.press("Field layer");
  await page.getByRole("menuitemradio", { name: "danger" }).click();
  await expect(stage.legend).toContainText(/0\s+to\s+\d/);
  const halfway = 0xb5da94;
  await expect
    .poll(async () => {
      const ring = await stage.find(halfway, 6, 8);
      return Math.hypot(ring.x - stage.at(30, 40).x, ring.y - stage.at(30, 40).y);
    })
    .toBeLessThan(4);
});

test("agents are colored by a value of their own", async ({ page, studio }) => {
  await studio.openText(
    pond(),
    "--set",
    "fish.count=30",
    "--set",
    "fish.speed={ low = 0.1, high = 0.5 }",
  );
  const stage = await Stage.on(page);
  expect((await stage.find(colors.fish)).count).toBeGreaterThan(50);
  await stage.press("Color by");
  await page.getByRole("menuitemradio", { name: "speed" }).click();
  await expect(stage.legend).toContainText(/speed 0\.1\d*\s+to\s+0\.[45]/);
  await expect.poll(async () => (await stage.find(colors.fish)).count).toBe(0);
  await stage.expectAt(colors.shark, stage.at(30, 40));
});

test("the picture comes back after the browser loses its graphics", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  const loser = await page.evaluateHandle(() =>
    document
      .querySelector<HTMLCanvasElement>(".stage canvas")
      ?.getContext("webgl2")
      ?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate((extension) => extension?.loseContext());
  await expect(page.getByText("has taken the graphics away")).toBeVisible();
  await stage.takeSteps(10);
  await loser.evaluate((extension) => extension?.restoreContext());
  await stage.expectAt(colors.shark, stage.at(33, 40));
});

test("without WebGL2 the page says so, and still runs", async ({ page, studio }) => {
  await page.addInitScript(() => {
    const original = Reflect.get(HTMLCanvasElement.prototype, "getContext") as (
      kind: string,
    ) => unknown;
    Reflect.set(HTMLCanvasElement.prototype, "getContext", function (this: unknown, kind: string) {
      return kind === "webgl2" ? null : original.call(this, kind);
    });
  });
  await studio.openText(pond());
  await expect(page.getByText("This browser has no WebGL2")).toBeVisible();
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("shark 1 alive");
  await stage.takeSteps(2);
});

test("the report's four layers come first, and say what they show", async ({ page, studio }) => {
  await studio.open("rout");
  await page.getByRole("button", { name: "Field layer" }).click();
  const items = page.getByRole("menuitemradio");
  await expect(items.nth(2)).toHaveAccessibleName("friend-foe Friends, as foes sense them");
  await expect(items.nth(5)).toHaveText(/^black · \w+ · \w+$/);
});
