// What carries the protocol: the server and its socket, the exported file and its worker.
import type { Page } from "@playwright/test";
import { rm } from "node:fs/promises";
import path from "node:path";
import { expect, type Studio, test } from "./fixture";
import { geoTiff } from "./support/geotiff";
import { askEngine, tapEngine } from "./support/wiretap";

const stepCount = (page: Page) => page.getByRole("timer", { name: "Step" });

async function nativeHash(studio: Studio, ...args: string[]): Promise<string> {
  return (JSON.parse(await studio.throng("run", "--json", ...args)) as { hash: string }).hash;
}

/** Plays to the last step, if the page has not started by itself. */
async function hashAtEnd(page: Page, steps: number): Promise<string> {
  await expect(stepCount(page)).toBeVisible();
  await askEngine(page, "play", { playing: false });
  while ((await askEngine(page, "hash", {})).step < steps) await askEngine(page, "step", {});
  return (await askEngine(page, "hash", {})).hash;
}

/** Black of every opacity, so that some pixels are only just dark enough to be solid. */
async function fadingPng(page: Page): Promise<Buffer> {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const image = new ImageData(64, 64);
    for (let i = 0; i < 256; i++) image.data.set([9, 40, 70, i], 4 * (64 * 30 + i));
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas.toDataURL();
  });
  return Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
}

test.beforeEach(({ page }) => tapEngine(page));

test("the page reaches the command line's hash, with its flags and edits @both", async ({
  page,
  studio,
}) => {
  await studio.write("edits.toml", '[[edit]]\nstep = 5\nset = { "fish.speed" = 0.7 }\n');
  const plain = ["fish-school", "--steps=20", "--seed=9007199254740993", "--set=fish.count=40"];
  const args = [...plain, "--replay=edits.toml"];
  const wanted = await nativeHash(studio, ...args);
  expect(wanted).not.toBe(await nativeHash(studio, ...plain));
  await studio.open(...args);
  expect(await hashAtEnd(page, 20)).toBe(wanted);
});

test("a pair rule's formulas give the command line's hash @both", async ({ page, studio }) => {
  const args = [
    "fish-school",
    "--steps=10",
    "--set=species.fish.pair.attraction=tanh(log(r)) - 0.1 / r ^ 1.3",
    "--set=pair.alignment=if(r < 4, cos(r), sin(r) * exp(-r))",
  ];
  await studio.open(...args);
  expect(await hashAtEnd(page, 10)).toBe(await nativeHash(studio, ...args));
});

test("a scenario's files travel with the page, bit for bit @both", async ({ page, studio }) => {
  const heights = Array.from({ length: 256 }, (_, i) => 900 + 31 * Math.sin(i) + (i % 16) * 7);
  await studio.write("own/hills.tif", geoTiff(16, heights, 0.001));
  await studio.write("own/walls.png", await fadingPng(page));
  await studio.write("own/a/start.csv", "x,y\n5,5\n6,5\n20,8\n");
  await studio.write("own/b/start.csv", "x,y\n7,30\n");
  await studio.write(
    "own/hills.toml",
    `steps = 20
    world = { size = [40, 40], edges = "walls", meters_per_unit = 30 }
    terrain.heights = "hills.tif"
    obstacles.map = "walls.png"
    species.a = { start.file = "a/start.csv", speed = 0.5, avoid.range = 30 }
    species.b = { start.file = "b/start.csv", speed = 0.5 }
    species.c = { count = 200, speed = 0.5, avoid.range = 3 }`,
  );
  const wanted = await nativeHash(studio, "own/hills.toml");
  const address = await studio.start("own/hills.toml");
  await rm(path.join(studio.folder, "own"), { recursive: true });
  await page.goto(address);
  expect(await hashAtEnd(page, 20)).toBe(wanted);
});

test("the engine outlives messages that make no sense @both", async ({ page, studio }) => {
  await studio.open("rout", "--steps=5");
  await expect(stepCount(page)).toBeVisible();
  await page.evaluate(() => {
    for (const bytes of [[], [1], [255, 255, 255, 255], [1, 0, 0, 0, 123, 0, 0, 0]]) {
      const { buffer } = new Uint8Array(bytes);
      if (window.tapped instanceof Worker) window.tapped.postMessage(buffer);
      else window.tapped?.send(buffer);
    }
  });
  expect(await hashAtEnd(page, 5)).toBe(await nativeHash(studio, "rout", "--steps=5"));
});

test("the page says when its server is gone", async ({ page, studio }) => {
  await studio.open("rout");
  await expect(stepCount(page)).toBeVisible();
  await studio.stopServers();
  await expect(page.getByRole("alert")).toContainText("The connection to throng studio is lost");
});

test("the page says when its worker has failed", { tag: "@exported" }, async ({ page, studio }) => {
  await studio.open("rout");
  await expect(stepCount(page)).toBeVisible();
  await page.evaluate(() => (window.tapped as Worker).postMessage(null));
  await expect(page.getByRole("alert")).toContainText("The engine failed");
  await page.getByRole("button", { name: "Reconnect" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
