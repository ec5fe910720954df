// Takes the manual's screenshots of the built program: npm run screenshots [-- -g NAME]
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, type Studio, test } from "../tests/fixture";
import { battleSides } from "../tests/support/exercise";
import { scrubTo, showTab } from "../tests/support/panels";
import { started } from "../tests/support/shell";
import { runTo, stepSingly, trailSteps } from "./posing";

test.use({ viewport: { width: 1440, height: 900 }, deviceScaleFactor: 1 });

/** ImageMagick reduces it to a palette, which takes a third of the bytes. */
async function save(page: Page, name: string): Promise<void> {
  await page.mouse.move(-1, -1);
  await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  const file = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  execFileSync("convert", ["png:-", "+dither", "-colors", "256", "-strip", `png8:${file}`], {
    input: await page.screenshot({ animations: "disabled" }),
  });
}

const step = 420; // all three sharks are in full view

/** Plays the whole run, which fills the plots, and then goes back to `step`, with trails. */
async function poseSchool(page: Page, studio: Studio): Promise<void> {
  await studio.open("fish-school");
  await started(page);
  await runTo(page, 1200, 1200);
  await page.getByRole("combobox", { name: "Speed" }).selectOption("30");
  await scrubTo(page, step - trailSteps);
  await page.locator(".run-screen").focus();
  await stepSingly(page, step - trailSteps, step);
}

test("studio", async ({ page, studio }) => {
  await poseSchool(page, studio);
  await save(page, "studio");
});

test("studio-tracks", async ({ page, studio }) => {
  const film = ["--steps", "1500", "--set", "fish.count=8", "--record", "1", "--out", "film"];
  await studio.throng("run", "burst-and-coast", ...film);
  await studio.throng("fit", "film", "--model", "turning-walker", "--runs", "300", "--out", "fit");
  await studio.open("fit/fitted.toml");
  await expect(page.getByRole("img", { name: "The paths of the model" })).toBeVisible();
  await page.getByRole("slider", { name: "Frame of the film" }).fill("600");
  await save(page, "studio-tracks");
});

test("studio-gallery", async ({ page, studio }) => {
  await page.setViewportSize({ width: 1440, height: 1110 }); // to the end of the first row
  await studio.open();
  await expect(page.locator(".gallery-scroll img").first()).toBeVisible();
  await save(page, "studio-gallery");
});

test("studio-agent", async ({ page, studio }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await poseSchool(page, studio);
  const panel = await showTab(page, "Agent");
  await page.mouse.click(874, 546); // a fish that a shark has come near
  await panel.getByRole("button", { name: "Follow" }).click();
  for (let notch = 0; notch < 2; notch++) await page.keyboard.press("+");
  await save(page, "studio-agent");
});

test("studio-compare", async ({ page, studio }) => {
  await poseSchool(page, studio);
  const panel = await showTab(page, "Compare");
  await panel.getByRole("button", { name: "How many sharks?" }).click();
  await expect(panel.getByRole("status")).toContainText("intervals");
  await panel.evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await save(page, "studio-compare");
});

test("studio-script", async ({ page, studio }) => {
  await studio.open("ants", "--steps", "200");
  await started(page);
  await runTo(page, 220, 200);
  const panel = await showTab(page, "Editor");
  await panel.locator(".cm-scroller").evaluate((box) => box.scrollTo(0, 330));
  await expect(panel.locator(".script-keyword").first()).toBeVisible();
  await save(page, "studio-script");
});

test("dis-battle", async ({ page, studio }) => {
  const { white, black } = await battleSides();
  await page.goto(await studio.startDis(...white, "--steps=300"));
  await studio.startDis(...black);
  await expect(page.getByText("The run has ended")).toBeVisible();
  await scrubTo(page, 200);
  await save(page, "dis-battle");
});
