import { expect, test } from "./fixture";
import {
  drop,
  expectFish,
  expectStep,
  openPond,
  playToEnd,
  pond,
  savedScenario,
  setFishCount,
  shownHash,
  showTab,
  summaryOf,
} from "./support/panels";
import { makePng } from "./support/png";
import { button, enter, search } from "./support/shell";

/** Translucent colors on both sides of half the brightness, where any rounding changes the map. */
const coast = makePng(64, 48, (x, y) => {
  const alpha = 130 + 2 * x;
  const gray = Math.round(255 - (127.5 * 255) / alpha) + (y % 3) - 1;
  return y < 18
    ? [Math.max(gray, 0), Math.max(gray, 0), Math.max(gray + (y % 5), 0), Math.min(alpha, 255)]
    : [0, 0, 0, 0];
});
const withMap = `${pond}\n[obstacles]\nmap = "maps/coast.png"\n`;

test("a scenario saved on Windows and a map give the command line's run @both", async ({
  page,
  studio,
}) => {
  await studio.open();
  await expect(page.getByRole("button", { name: /school/ }).first()).toBeVisible();
  const saved = Buffer.from(`\ufeff${pond.replaceAll("\n", "\r\n")}`, "utf16le");
  await drop(page, { "POND.TOML": saved, "coast.png": coast });
  await expect(page.getByText("coast.png as its map")).toBeVisible();
  await playToEnd(page);
  await studio.write("maps/coast.png", coast);
  const wanted = await summaryOf(studio, await studio.write("with-map.toml", withMap));
  expect(await shownHash(page)).toBe(wanted.hash);
});

test("a file that the scenario names is asked for", async ({ page, studio }) => {
  await openPond(page, studio);
  await drop(page, { "bay.toml": withMap.replace("count = 20", "count = 9") });
  const dialog = page.getByRole("dialog", { name: "A file is missing" });
  await expect(dialog).toContainText("bay.toml needs coast.png");
  // A wrong one is taken back, also if the user then gives up.
  await drop(page, { "holiday.png": "no picture" });
  await expect(dialog.getByRole("alert")).toContainText("coast.png");
  await page.keyboard.press("Escape");
  await drop(page, { "bay.toml": withMap.replace("count = 20", "count = 9") });
  await expect(dialog).toContainText("bay.toml needs coast.png");
  await expect(dialog.getByRole("alert")).toBeHidden();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    dialog.getByRole("button", { name: "Choose the file" }).click(),
  ]);
  await chooser.setFiles(await studio.write("coast (1).png", coast));
  await expectFish(page, 9);
});

test("terrain and start positions join the open scenario @both", async ({ page, studio }) => {
  await openPond(page, studio, "\n[species.eel]\ncount = 2\n");
  const files = {
    "hill.asc":
      "ncols 2\r\nnrows 2\r\nxllcorner 500\r\nyllcorner 500\r\ncellsize 20\r\n0 1\r\n2 3\r\n",
    "start.csv": "\ufeffX;Y\r\n1,5;2\r\n10;20,5\r\n30;4\r\nNaN;1\r\n",
  };
  await showTab(page, "Agent");
  await drop(page, files);
  await page.getByRole("dialog").getByRole("button", { name: "fish" }).click();
  await expectFish(page, 3);
  await expect(page.getByText(/start\.csv.*left out/)).toBeVisible();
  await playToEnd(page);
  for (const [name, content] of Object.entries(files)) await studio.write(name, content);
  const sets = ["--set", "terrain.heights=hill.asc", "--set", "fish.start.file=start.csv"];
  expect(await shownHash(page)).toBe((await summaryOf(studio, "test.toml", ...sets)).hash);
});

/** Doubles, in NumPy's format. */
function npy(shape: number[], values: number[]): Buffer {
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape.join(", ")}), }`;
  return Buffer.concat([
    Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(0x75)}\n`, "latin1"),
    Buffer.from(new Float64Array(values).buffer),
  ]);
}

test("a waiting scale rescues dropped tracks, and a count set over them is saved", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  await search(page, "world edges");
  await page.getByRole("combobox", { name: "world edges" }).selectOption("walls");
  const tracks = {
    "tracks.npy": npy(
      [2, 3, 2],
      [1, 1, 2, 2, 3, 1, 2, 1, 3, 2, 3, 2].map((x) => 100 * x),
    ),
  };
  await drop(page, tracks);
  await expect(page.getByRole("alert")).toContainText(/start.scale/);
  await search(page, "start scale");
  await enter(page, "fish start scale", "0.1");
  await drop(page, tracks);
  await expectFish(page, 3);

  await search(page, "");
  await setFishCount(page, 8);
  await playToEnd(page);
  const hash = await shownHash(page);
  await studio.write("tracks.npy", tracks["tracks.npy"]);
  await savedScenario(page, studio);
  expect((await summaryOf(studio, "test.toml")).hash).toBe(hash);
  await button(page, "Reset").click();
  await expectStep(page, 0);
  await expectFish(page, 8);
});

test("a file that cannot be opened gets a message, and the run stays", async ({ page, studio }) => {
  await openPond(page, studio);
  await drop(page, { "coast.png": coast });
  await expect(page.getByText("coast.png as its map")).toBeVisible();
  await playToEnd(page);
  const hash = await shownHash(page);

  const cases: [Parameters<typeof drop>[1], RegExp][] = [
    [{ "tracks.xlsx": Buffer.from([80, 75, 3, 4, 0, 0, 200]) }, /cannot open tracks\.xlsx/],
    [{ "empty.toml": "" }, /empty\.toml is empty/],
    [{ "bad.toml": "steps = \n" }, /bad\.toml:1:/],
    [{ "long.toml": "#".repeat(1_000_001) }, /long\.toml.*1 MB/],
    [{ "a.toml": pond, "b.toml": pond }, /a\.toml and b\.toml are scenarios/],
    [{ "coast.png": coast.subarray(0, 90) }, /coast\.png.*breaks off/],
  ];
  for (const [files, message] of cases) {
    await drop(page, files);
    await expect(page.getByRole("alert").filter({ hasText: message })).toBeVisible();
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(Array(101).fill(new Blob([new Uint8Array(1e6)])) as Blob[], "huge.csv"),
    );
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByRole("alert").filter({ hasText: "huge.csv has 101 MB" })).toBeVisible();
  await expectStep(page, 40);

  // The damaged map has not replaced the good one.
  await page.keyboard.press("r");
  await expectStep(page, 0);
  await playToEnd(page);
  expect(await shownHash(page)).toBe(hash);
});
