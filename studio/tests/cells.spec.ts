import { expect, test } from "./fixture";
import { chooseSave, downloaded, drop, openPond, shownHash, summaryOf } from "./support/panels";
import { Stage } from "./support/stage";

const ground = 0xa9be8c;
const black = 0x000000;

const glider = "#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n";

const board = (width: number, height: number, more = "") => `
model = "life"
steps = 100000
[world]
size = [${width}, ${height}]
edges = "walls"
${more}`;

test("cells are painted and erased with the mouse", async ({ page, studio }) => {
  await studio.openText(board(40, 20));
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("white 0 alive");
  await expect.poll(async () => (await stage.find(ground, 16, 100)).count).toBeGreaterThan(0);
  const { left, right, top, bottom } = await stage.find(ground, 16, 100);
  const cell = (x: number, y: number) => ({
    x: left + ((x + 0.5) / 40) * (right - left),
    y: bottom - ((y + 0.5) / 20) * (bottom - top),
  });

  await stage.press("Paint cells");
  await page.getByLabel("Species to add").selectOption("black");
  await stage.drag(cell(9, 5), cell(11, 5));
  await expect(stage.legend).toContainText("black 3 alive");
  await page.getByLabel("Species to add").selectOption("white");
  await stage.drag(cell(20, 15), cell(35, 15));
  await expect(stage.legend).toContainText("white 16 alive");

  await stage.press("Erase cells");
  await stage.drag(cell(37, 15), cell(21, 15));
  await expect(stage.legend).toContainText("white 1 alive");

  await stage.press("Undo");
  await expect(stage.legend).toContainText("white 16 alive");
  await stage.press("Redo");
  await expect(stage.legend).toContainText("white 1 alive");

  // The black row is a blinker.
  await stage.takeSteps(1);
  await expect(stage.legend).toContainText("white 0 alive");
  await stage.click(cell(10, 4));
  await stage.click(cell(10, 5));
  await expect(stage.legend).toContainText("black 1 alive");
  await stage.press("Inspect and drag");
  await stage.expectAt(black, cell(10, 6), 4, 5);

  // What was painted before the first step is the start.
  await stage.press("Reset");
  await expect(stage.legend).toContainText(/black 3 alive.*white 1 alive/);
  await expect(page.getByText("lacks what you changed by hand")).toBeVisible();
  await stage.press("Undo");
  await expect(stage.legend).toContainText(/black 1 alive.*white 0 alive/);
});

test("zooming into a large board shows its single cells", async ({ page, studio }) => {
  const dot = "[events.dot]\nat = 0\nadd = { species = 'black', count = 1, region = REGION }";
  await studio.openText(board(4000, 3000, dot.replace("REGION", "[[2000, 1500], [2001, 1501]]")));
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("black 1 alive");
  for (let times = 0; times < 14; ++times) await page.keyboard.press("+");
  await expect.poll(async () => (await stage.find(black, 5)).count).toBeGreaterThan(50);
});

test("a dropped pattern gives the command line's run @both", async ({ page, studio }) => {
  await studio.open("life");
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("alive");
  await drop(page, { "glider.rle": Buffer.from(glider) });
  await expect(stage.legend).toContainText("white 5 alive");
  await stage.takeSteps(3);
  await studio.write("glider.rle", glider);
  const { hash } = await summaryOf(studio, "life", "--set", "pattern=glider.rle", "--steps", "3");
  expect(await shownHash(page)).toBe(hash);

  await drop(page, { "long.rle": "x = 200, y = 1\n200o!" });
  await expect(page.getByRole("alert")).toContainText("does not fit the board of 128 × 96");
  expect(await shownHash(page)).toBe(hash);
});

test("saved cells are a pattern that goes on where the run stood", async ({ page, studio }) => {
  await studio.open("life");
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("alive");
  await stage.takeSteps(2);
  const { name } = await downloaded(page, studio, () => chooseSave(page, "Cells"));
  expect(name).toBe("life-step-2.rle");
  const continued = await summaryOf(studio, "life", "--set", `pattern=${name}`, "--steps", "30");
  expect(continued.final).toEqual((await summaryOf(studio, "life", "--steps", "32")).final);
});

test("a pattern opens Life from the gallery, and is refused among agents", async ({
  page,
  studio,
}) => {
  await studio.open();
  await expect(page.getByRole("region", { name: "Life for two" })).toBeVisible();
  await drop(page, { "glider.rle": glider });
  await expect(new Stage(page).legend).toContainText("white 5 alive");

  await openPond(page, studio);
  await drop(page, { "glider.rle": glider });
  await expect(page.getByRole("alert")).toContainText("this scenario has no board");
});

test("the fence's text offers the pattern with wider gaps", async ({ page, studio }) => {
  await studio.open("life-fence");
  const stage = new Stage(page);
  await expect(stage.legend).toContainText("black 60 alive");
  await stage.press("Try pattern = builtin:fence-5.rle");
  await expect(stage.legend).toContainText("black 52 alive");
});
