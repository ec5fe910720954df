import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "./fixture";
import {
  chooseSave,
  downloaded,
  drop,
  expectFish,
  expectStep,
  linkOf,
  openPond,
  playToEnd,
  pond,
  scrubTo,
  setFishCount,
  shownHash,
  summaryOf,
} from "./support/panels";

test("a saved scenario opens again, here and on the command line", async ({ page, studio }) => {
  await openPond(page, studio);
  await setFishCount(page, 30);
  const wanted = await summaryOf(studio, "test.toml", "--set", "fish.count=30");
  const saved = await downloaded(page, studio, () => chooseSave(page, "Scenario"));
  expect((await summaryOf(studio, saved.file)).hash).toBe(wanted.hash);

  await drop(page, { "other.toml": pond });
  await expectFish(page, 20);
  await page.getByRole("button", { name: "Open", exact: true }).last().click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: "Files" }).click(),
  ]);
  await chooser.setFiles(saved.file);
  await expectFish(page, 30);
  await playToEnd(page);
  expect(await shownHash(page)).toBe(wanted.hash);
});

test("a link holds the scenario, seed and values, and so does a reload @both", async ({
  page,
  studio,
}) => {
  await studio.openText(pond, "--seed", "9007199254740993");
  await setFishCount(page, 30);
  const link = await linkOf(page);
  expect(link).not.toContain("token");
  const wanted = await summaryOf(
    studio,
    "test.toml",
    "--seed",
    "9007199254740993",
    "--set",
    "fish.count=30",
  );

  await expect(page).toHaveURL(/count=30/);
  await page.reload();
  await expectFish(page, 30);

  await studio.open();
  await page.getByRole("button", { name: "Open", exact: true }).first().click();
  await page.getByRole("menuitem", { name: "Link" }).click();
  await page.getByRole("textbox", { name: "Link" }).fill(link.slice(0, -9));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.getByRole("textbox", { name: "Link" }).fill(link);
  await page.keyboard.press("Enter");
  await expectFish(page, 30);
  await playToEnd(page);
  expect(await shownHash(page)).toBe(wanted.hash);
});

test("a link names a built-in scenario, and says which files it lacks", async ({
  page,
  studio,
}) => {
  const address = await studio.start();
  await page.goto(`${address}#v=1&scenario=fish-school&seed=5&set=fish.count=15`);
  await expectFish(page, 15);
  expect(await linkOf(page)).toMatch(
    /#v=1&scenario=fish-school&seed=5&set=(species\.)?fish\.count=15$/,
  );

  await page.goto(`${address}#v=1&scenario=fish-school&set=fish.count=16`);
  await expectFish(page, 16);
  await expect(page).toHaveURL(/seed=1&/);
  await page.goBack();
  await expect(page).toHaveTitle("throng studio");
  await expect(page).not.toHaveURL(/#/);
  await page.goForward();
  await expect(page).toHaveTitle(/school/);
  await drop(page, { "rock.map": "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n" });
  await expect(page.getByText("rock.map as its map")).toBeVisible();
  await chooseSave(page, "Link");
  await expect(page.getByRole("dialog")).toContainText("Send rock.map along");
});

test("a log of slider and mouse edits replays on the command line, and here", async ({
  page,
  studio,
}) => {
  await openPond(page, studio);
  await playToEnd(page);
  await scrubTo(page, 7);
  await setFishCount(page, 30);
  await page.getByRole("button", { name: "Single step" }).click();
  await expectStep(page, 8);
  const world = page.getByRole("application", { name: "The world" });
  await page.getByRole("button", { name: "Add agents" }).click();
  await world.click();
  await expectFish(page, 31);
  await page.getByRole("button", { name: "Draw obstacles" }).click();
  await world.click();
  await playToEnd(page);

  await chooseSave(page, "Replay");
  const dialog = page.getByRole("dialog");
  const save = (name: string) =>
    downloaded(page, studio, () => dialog.getByRole("button", { name }).click());
  const [start, edits] = [await save("test-start.toml"), await save("test-edits.toml")];
  expect(edits.text).toMatch(/count.*positions.*discs/s);
  const hash = await dialog.getByRole("status", { name: "Hash" }).innerText();
  const command = (await dialog.getByRole("textbox", { name: "Command" }).inputValue()).split(" ");
  expect(command.slice(0, 2)).toEqual(["throng", "run"]);
  expect((await summaryOf(studio, ...command.slice(2))).hash).toBe(hash);
  expect((await summaryOf(studio, start.name)).hash).not.toBe(hash);
  await dialog.getByRole("button", { name: "Close" }).click();

  for (const files of [
    { [edits.name]: edits.bytes },
    { [edits.name]: edits.bytes, [start.name]: start.bytes },
  ]) {
    await drop(page, files);
    await expectStep(page, 0);
    await playToEnd(page);
    expect(await shownHash(page)).toBe(hash);
  }

  // An opened replay stays that run, however it is started again.
  await page.getByRole("combobox", { name: "Speed" }).selectOption("20");
  await page.getByRole("button", { name: "Again" }).click();
  await expectFish(page, 20);
  await expectStep(page, 40);
  expect(await shownHash(page)).toBe(hash);
  await page.getByRole("button", { name: "Reset" }).click();
  await expectStep(page, 0);
  await expect(page).not.toHaveURL(/#/);
  await page.reload();
  await expectFish(page, 20);
  await playToEnd(page);
  expect(await shownHash(page)).toBe(hash);
});

test("the metrics, the picture and the video are real files @both", async ({ page, studio }) => {
  await openPond(page, studio);
  await chooseSave(page, "Video");
  await expectStep(page, 40);
  const video = await downloaded(page, studio, () =>
    page.getByRole("button", { name: "Stop and save video" }).click(),
  );
  const picture = await downloaded(page, studio, () => chooseSave(page, "Picture"));
  expect(picture.name).toBe("test-step-40.png");

  for (const { name, bytes } of [picture, video]) {
    const shades = await page.evaluate(
      async ({ isVideo, base64 }) => {
        const blob = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
        const film = document.createElement("video");
        if (isVideo) {
          Object.assign(film, { muted: true, loop: true, src: URL.createObjectURL(blob) });
          await Promise.all([
            new Promise((shown) => film.requestVideoFrameCallback(shown)),
            film.play(),
          ]);
        }
        const bitmap = await createImageBitmap(isVideo ? film : blob);
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
        context?.drawImage(bitmap, 0, 0);
        return new Set(context?.getImageData(0, 0, bitmap.width, bitmap.height).data).size;
      },
      { isVideo: name === video.name, base64: bytes.toString("base64") },
    );
    expect(shades, name).toBeGreaterThan(50);
  }

  const metrics = await downloaded(page, studio, () => chooseSave(page, "Metrics"));
  await studio.throng("run", "test.toml", "--out", "out");
  expect(metrics.text).toBe(await readFile(path.join(studio.folder, "out", "metrics.csv"), "utf8"));
});
