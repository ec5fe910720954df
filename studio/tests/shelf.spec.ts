// The user's scenarios in the browser's storage.
import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import type { ShelfRow } from "../src/state/storage";
import { expect, test } from "./fixture";
import {
  drop,
  editorField,
  expectFish,
  expectStep,
  openPond,
  playToEnd,
  pond,
  savedScenario,
  setFishCount,
  showTab,
  shownHash,
  summaryOf,
  write,
} from "./support/panels";
import { button, survivors } from "./support/shell";

const cards = (page: Page) =>
  page.getByRole("region", { name: "Your scenarios" }).getByRole("listitem");
const rock = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";

/** Whether the browser would ask before it closes the page. */
const asksToLeave = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("a written scenario outlasts others and its tab, with files, timeline and unapplied text @both", async ({
  page,
  studio,
}) => {
  const address = await studio.open();
  await button(page, "Vicsek's flock").click();
  // Paused, so that each new start below waits at step 0.
  await button(page, "Pause").click();
  await expect(button(page, "Play")).toBeVisible();
  await showTab(page, "Editor");
  await write(page, pond);
  await button(page, "Apply").click();
  await expectFish(page, 20);
  await drop(page, { "rock.map": rock });
  await expect(page.getByText("rock.map as its map")).toBeVisible();
  await playToEnd(page);
  await showTab(page, "Controls");
  await setFishCount(page, 30);
  const hash = await shownHash(page);
  await showTab(page, "Editor");
  await write(page, `# my idea\n${pond}`);

  await page.goBack();
  await button(page, "Two-species Life").click();
  await expect(editorField(page)).toContainText("Conway");
  await page.goBack();
  await expect(cards(page)).toHaveText([/^Pond.*Unapplied text/]);
  await button(page, "Rename Pond").click();
  await page.getByRole("textbox", { name: "Name" }).fill("<b>Lesson 3</b>");
  await page.keyboard.press("Enter");
  await expect(cards(page)).toHaveText([/^<b>Lesson 3/]);
  expect(await asksToLeave(page)).toBe(false);

  const later = await page.context().newPage();
  await page.close();
  await later.goto(address);
  await button(later, "Open <b>Lesson 3</b>").click();
  await expectStep(later, 40);
  expect(await shownHash(later)).toBe(hash);
  await showTab(later, "Editor");
  await expect(editorField(later)).toContainText("# my idea");

  await button(later, "Gallery").click();
  await button(later, "Delete <b>Lesson 3</b>").click();
  await button(later, "Delete").click();
  await expect(cards(later)).toHaveCount(0);
  await later.reload();
  await expect(later.getByRole("article").first()).toBeVisible();
  await expect(cards(later)).toHaveCount(0);
});

test("two tabs on one scenario do not overwrite each other", async ({ page, studio }) => {
  const address = await openPond(page, studio);
  await setFishCount(page, 30);
  await expect.poll(() => asksToLeave(page)).toBe(false);
  const other = await page.context().newPage();
  await other.goto(address);
  await expectFish(other, 20);
  await button(other, "Gallery").click();
  await button(other, "Open Pond").click();
  await setFishCount(other, 7);
  await setFishCount(page, 9);
  for (const [tab, count] of [
    [other, 7],
    [page, 9],
  ] as const) {
    await expect.poll(() => asksToLeave(tab)).toBe(false);
    await tab.reload();
    await expectFish(tab, count);
  }
  await button(page, "Gallery").click();
  await expect(cards(page)).toHaveCount(2);
});

for (const [trouble, message] of [
  ["barred", "This browser stores nothing here"],
  ["full", "The browser's storage is full"],
] as const) {
  test(`with storage ${trouble}, work stays in the page, which says so and asks before it closes`, async ({
    page,
    studio,
  }) => {
    const address = await studio.start(await studio.write("test.toml", pond));
    if (trouble === "full") {
      const browser = await page.context().newCDPSession(page);
      const { origin } = new URL(address);
      await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    } else {
      await page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException("denied", "SecurityError");
        };
      });
    }
    await page.goto(address);
    await expectFish(page, 20);
    expect(await asksToLeave(page)).toBe(false);
    await setFishCount(page, 30);
    await expect(page.getByRole("alert")).toContainText(message);
    await drop(page, { "ants.toml": "species.ant.count = 3" });
    await expect(survivors(page)).toHaveText(["ant 3 alive"]);
    expect(await asksToLeave(page)).toBe(true);
    await button(page, "Gallery").click();
    await expect(cards(page)).toHaveText([/Not stored/]);
    await button(page, "Open Pond").click();
    await expectFish(page, 30);
  });
}

test("a shelf of format 1 opens whole, and one of a later format is left alone", async ({
  page,
  studio,
}) => {
  const sample = JSON.parse(
    await readFile(new URL("samples/shelf-v1.json", import.meta.url), "utf8"),
  ) as {
    row: Pick<ShelfRow, "key"> & { run: { edits: string; start: { text: string } } };
    files: { name: string; bytes: number[] }[];
  };
  await studio.open();
  await expect(page.getByRole("article").first()).toBeVisible();
  await page.evaluate(async ({ row, files }) => {
    const opening = indexedDB.open("throng-shelf");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction(["scenarios", "files"], "readwrite");
    const own = files.map(({ name, bytes }) => ({ name, bytes: new Uint8Array(bytes) }));
    transaction.objectStore("files").put(own, row.key);
    transaction.objectStore("scenarios").put(row);
    const later = { version: 2, key: "later", savedAt: 0, title: "Later", name: null };
    transaction.objectStore("scenarios").put(later);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, sample);
  await page.reload();
  await button(page, "Open Later").click();
  await expect(page.getByRole("alert")).toContainText("Open it with a later release");

  await button(page, "Open Lesson").click();
  await expectStep(page, 3);
  await expectFish(page, 30);
  await expect(page.getByText("1 change waits")).toBeVisible();
  expect(await savedScenario(page, studio)).toMatch(/edges = "walls".*count = 30.*speed = 0.25/s);
  await showTab(page, "Editor");
  await expect(editorField(page)).toContainText("# my idea");
  await playToEnd(page);
  await studio.write("rock.map", rock);
  await studio.write("edits.toml", sample.row.run.edits);
  await studio.write("start.toml", sample.row.run.start.text);
  const replay = ["--set=obstacles.map=rock.map", "--replay=edits.toml"];
  expect(await shownHash(page)).toBe((await summaryOf(studio, "start.toml", ...replay)).hash);
});
