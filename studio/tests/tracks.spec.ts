import type { Page } from "@playwright/test";
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, type Studio, test } from "./fixture";
import { drop } from "./support/panels";
import { button, enter } from "./support/shell";

const cases = fileURLToPath(new URL("../../tests/cases/tracks", import.meta.url));
const realTracks = fileURLToPath(new URL("../../../shared/data/tracks", import.meta.url));

const speedOf = (page: Page) => page.getByRole("group", { name: "Speed" }).getByText("Mean size");
const picture = (page: Page, of: string) => page.getByRole("img", { name: `The paths of ${of}` });
const pixels = (page: Page, of: string) =>
  picture(page, of).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Four fish that circle at 1 pixel a frame. */
function circling(): string {
  const rows = ["frame,id,x,y"];
  for (let frame = 0; frame < 200; frame++)
    for (const radius of [20, 25, 30, 35]) {
      const angle = radius + frame / radius;
      rows.push([frame, radius, radius * Math.cos(angle), radius * Math.sin(angle)].join());
    }
  return rows.join("\n");
}

async function dropFrom(page: Page, place: string): Promise<void> {
  const names = path.extname(place)
    ? [place]
    : (await readdir(place)).map((one) => `${place}/${one}`);
  const files: Record<string, Buffer> = {};
  for (const name of names) files[path.basename(name)] = await readFile(name);
  await drop(page, files);
}

async function expectSameAsCommandLine(page: Page, studio: Studio, place: string) {
  const { mean, frames, individuals } = JSON.parse(
    await studio.throng("measure", place, "--json"),
  ) as {
    mean: { nearest_distance: number };
    frames: number;
    individuals: number;
  };
  await dropFrom(page, place);
  await expect(page.getByRole("slider", { name: "Frame of the film" })).toHaveAttribute(
    "max",
    String(frames - 1),
  );
  await expect(page.getByRole("definition").getByText(`${individuals} individuals`)).toBeVisible();
  const shown = page.getByRole("group", { name: "Distance to the nearest neighbor" });
  const size = /Mean size ([\d.,]+)/.exec(await shown.innerText())?.[1]?.replace(",", "");
  // The command line averages frames, and the page individuals.
  expect(Number(size) / mean.nearest_distance).toBeCloseTo(1, 1);
}

test("dropped tracks play with their plots, and a model is laid beside them @both", async ({
  page,
  studio,
}) => {
  await studio.open();
  await expect(page.getByRole("button", { name: /school/ }).first()).toBeVisible();
  await drop(page, { "tank.csv": circling() });
  await expect(speedOf(page)).toContainText("1.00 units/frame");
  const first = await pixels(page, "the film");
  await button(page, "Play the film").click();
  await expect(page.getByText(/^frame [1-9]/)).toBeVisible();
  await button(page, "Pause the film").click();
  expect(await pixels(page, "the film")).not.toBe(first);

  const choice = page.getByRole("combobox", { name: "Lay a model beside it" });
  await choice.selectOption("turning-walker");
  await expect(page.getByText("tells no frame rate")).toBeVisible();
  await page.getByLabel("Frames a second").fill("25");
  await button(page, "Read again").click();
  await expect(speedOf(page)).toContainText("25.0 units/s");
  await choice.selectOption("loose-school");
  await expect(picture(page, "the model")).toBeVisible();
  await expect(speedOf(page)).toContainText(/25\.0 and 2[45](\.\d)? units\/s/);
  await enter(page, "fish speed", "0.5");
  await expect(speedOf(page)).toContainText(/25\.0 and 12\.\d units\/s; Hellinger distance 1\.00/);

  // It is the user's run, with all that a run can do.
  await button(page, "Your run").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("4");
  await page.goBack();
  await expect(picture(page, "the model")).toBeVisible();
});

test("trackers' files give what the command line gives, or ask for what is lacking @both", async ({
  page,
  studio,
}) => {
  await studio.open();
  await expect(page.getByRole("button", { name: /school/ }).first()).toBeVisible();
  for (const name of ["idtracker_calibrated.h5", "trex_head_sway"])
    await expectSameAsCommandLine(page, studio, path.join(cases, name));
  await dropFrom(page, path.join(cases, "four-header-rows.csv"));
  await expect(page.getByRole("alert")).toContainText("--point");
  await page.getByLabel("Body point").fill("head");
  await button(page, "Read again").click();
  await expect(speedOf(page)).toContainText(/size 1(\.00)? /);
  await drop(page, { "cut.h5": (await readFile(`${cases}/pose-tracks.h5`)).subarray(0, 300) });
  await expect(page.getByText("cut.h5 cannot be read")).toBeVisible();
  if (existsSync(realTracks))
    await expectSameAsCommandLine(page, studio, path.join(realTracks, "sleap-mice.h5"));
});

test("a fitted scenario opens beside its film @both", async ({ page, studio }) => {
  await studio.throng("run", "burst-and-coast", "--steps=200", "--record=1", "--out=film");
  const fit = ["--model=burst-and-coast", "--free=kick_speed=5:25", "--runs=100", "--out=fit"];
  await studio.throng("fit", "film", ...fit);
  await studio.open("fit/fitted.toml");
  await expect(picture(page, "the model")).toBeVisible();
  await expect(page.getByText("50 × 50")).toHaveCount(2);
  await expect(page.getByRole("group", { name: "Gap to the wall" })).toContainText("Hellinger");
  await expect(page.locator(".tracks .warning")).toHaveCount(0);
});
