// Takes the gallery's pictures from the stage of the built program: npm run pictures [-- -g NAME]
import type { Page } from "@playwright/test";
import { readdirSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { firstToTry } from "../src/gallery/shelves";
import { expect, test } from "../tests/fixture";
import { runTo, trailSteps } from "./posing";

interface Pose {
  step: number;
  /** 1 shows the whole world. */
  zoom: number;
  /** What is brought to the middle, in shares of the unzoomed picture from its upper left. */
  at?: [number, number];
  /** Typed before the picture is taken. */
  keys?: string[];
  /** A suggestion of its text. */
  tries?: string;
}

const usualPose: Pose = { step: 100, zoom: 1.1 };

const poses: Partial<Record<string, Pose>> = {
  "fish-school": { step: 400, zoom: 1.1 },
  applet: { step: 120, zoom: 1.9, at: [0.5, 0.39] },
  "bait-ball": { step: 300, zoom: 1.25, at: [0.54, 0.42] },
  reef: { step: 400, zoom: 1.1 },
  "school-3d": { step: 400, zoom: 1.4 },
  "dense-school": { step: 600, zoom: 1.1 },
  "loose-school": { step: 600, zoom: 1.1 },
  panic: { step: 100, zoom: 1.1 },
  starlings: { step: 300, zoom: 3, at: [0.5, 0.41] },
  couzin: { step: 600, zoom: 2.9, at: [0.46, 0.5] },
  leaders: { step: 200, zoom: 2.6, at: [0.35, 0.52] },
  sorting: { step: 780, zoom: 1.7, at: [0.54, 0.46], tries: "colors by speed" },
  vicsek: { step: 300, zoom: 1.9 },
  boids: { step: 400, zoom: 1.9 },
  "turning-walker": { step: 1500, zoom: 3.5, at: [0.515, 0.54] },
  "variable-speed": { step: 1000, zoom: 4 },
  "burst-and-coast": { step: 400, zoom: 1.1 },
  startle: { step: 22, zoom: 1.1 },
  ecosystem: { step: 300, zoom: 1.4 },
  evolution: { step: 300, zoom: 1.1 },
  light: { step: 400, zoom: 1.1 },
  ants: { step: 220, zoom: 1.15 },
  epidemic: { step: 100, zoom: 1.1 },
  fatigue: { step: 150, zoom: 1.4 },
  rout: { step: 9, zoom: 1.9 },
  front: { step: 150, zoom: 2.3, at: [0.5, 0.25] },
  attrition: { step: 150, zoom: 3.6, at: [0.5, 0.19] },
  flank: { step: 70, zoom: 1.4, at: [0.5, 0.4] },
  relief: { step: 140, zoom: 1.75, at: [0.34, 0.5] },
  ridge: { step: 150, zoom: 1.3, at: [0.5, 0.57] },
  city: { step: 100, zoom: 1.3 },
  "dis-battle": { step: 230, zoom: 1.85, at: [0.52, 0.49] },
  "bugs-1991": { step: 20, zoom: 1.9, at: [0.4, 0.3], keys: ["d"] },
  defense: { step: 480, zoom: 1.35, at: [0.42, 0.52] },
  lanchester: { step: 30, zoom: 1.1 },
  breakpoint: { step: 95, zoom: 1.15 },
  "leader-falls": { step: 96, zoom: 1.2 },
  bottleneck: { step: 200, zoom: 3, at: [0.5, 0.6] },
  life: { step: 60, zoom: 1.7 },
  "life-block": { step: 20, zoom: 1.35 },
  "life-fence": { step: 60, zoom: 1.3, at: [0.5, 0.6] },
  "life-gaussian": { step: 1, zoom: 1.9 },
  "million-fish": { step: 45, zoom: 1.1 },
  "million-battle": { step: 90, zoom: 1.1 },
};

const onlyTheWorld = `
  .scene { container: none }
  .stage { position: fixed; z-index: 99 }
  .stage-bars, .legend, .pause-notice { display: none }`;

async function aim(page: Page, { zoom, at = [0.5, 0.5] }: Pose): Promise<void> {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  await page.mouse.move(at[0] * width, at[1] * height);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(width / 2, height / 2, { steps: 2 });
  await page.mouse.up({ button: "right" });
  const zoomPerPixel = 0.002;
  await page.locator("[role=application]").dispatchEvent("wheel", {
    deltaY: -Math.log(zoom) / zoomPerPixel,
    clientX: width / 2,
    clientY: height / 2,
  });
  await page.mouse.move(-1, -1);
}

async function toWebp(page: Page, png: Buffer, width: number): Promise<Buffer> {
  const address = await page.evaluate(
    async ([bytes, resizeWidth]) => {
      const blob = new Blob([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))]);
      const bitmap = await createImageBitmap(blob, { resizeWidth, resizeQuality: "high" });
      const canvas = document.createElement("canvas");
      [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
      canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
      return canvas.toDataURL("image/webp", 0.6);
    },
    [png.toString("base64"), width] as const,
  );
  return Buffer.from(address.slice(address.indexOf(",") + 1), "base64");
}

const names = readdirSync(new URL("../../scenarios", import.meta.url)).flatMap(
  (file) => /^.*(?=\.toml$)/.exec(file) ?? [],
);

for (const name of names) {
  test(name, async ({ page, studio }) => {
    const pose = poses[name] ?? usualPose;
    const fastSteps = Math.max(pose.step - (name.startsWith("million") ? 0 : trailSteps), 0);
    await studio.open(name, "--steps", String(fastSteps));
    await expect(page.getByRole("list", { name: "Legend" })).toBeVisible();
    if (pose.tries) await page.getByLabel(`Try ${pose.tries}`).last().dispatchEvent("click");
    await page.addStyleTag({ content: onlyTheWorld });
    await runTo(page, pose.step, fastSteps);
    for (const key of pose.keys ?? []) await page.keyboard.press(key);
    await aim(page, pose);
    const webp = await toWebp(page, await page.screenshot(), name === firstToTry ? 1120 : 640);
    await writeFile(new URL(`../src/gallery/pictures/${name}.webp`, import.meta.url), webp);
  });
}
