// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import { expect, test } from "@playwright/test";
import { mkdir, readFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { onPath } from "./support/browser";
import { throng } from "./support/program";

const executablePath = process.env.THRONG_FIREFOX ?? onPath("firefox-esr");

test.skip(!executablePath, "firefox-esr is not on the PATH; THRONG_FIREFOX may name a Firefox.");

test("in Firefox the exported page steps to the native hash, saves and prints", async () => {
  const folder = test.info().outputDir;
  await mkdir(folder, { recursive: true });
  const file = path.join(folder, "page.html");
  await throng(["studio", "rout", "--steps", "25", "--export", file]);
  const hashOf = async (...args: string[]) =>
    (JSON.parse(await throng(["run", ...args, "--json"], folder)) as { hash: string }).hash;

  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
    },
  });
  try {
    const page = await browser.newPage();
    const problems: unknown[] = [];
    page.on("pageerror", (error) => problems.push(error));
    const textOf = (selector: string) =>
      page
        .locator(selector)
        .map(({ textContent }) => textContent)
        .wait();
    const save = async (item: string) => {
      await page.locator("::-p-xpath(//header//button[contains(., 'Save')])").click();
      await page.locator(`[role=menu] ::-p-text(${item})`).click();
    };

    await page.goto(pathToFileURL(file).href);
    await expect.poll(() => textOf("[aria-label=Legend]")).toContain("white 50 alive");
    await page.locator("[aria-label=Play]").click();
    await expect.poll(() => textOf("[role=timer]")).toBe("Step 25");

    await save("Scenario");
    const saved = path.join(folder, "rout.toml");
    await expect.poll(() => readFile(saved, "utf8").catch(() => "")).toContain("steps = 25");
    await save("Replay");
    const hash = await textOf("[aria-label=Hash]");
    expect(hash).toBe(await hashOf("rout", "--steps", "25"));
    expect(hash).toBe(await hashOf(saved));

    await page.pdf({ path: path.join(folder, "page.pdf") });
    expect(await textOf("body.has-sheet figcaption:not(.app *)")).toContain("Step 25, seed 1.");
    expect(problems).toEqual([]);
  } finally {
    await browser.close();
  }
});
