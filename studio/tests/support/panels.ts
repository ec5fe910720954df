// What a user does with the panels and the Save menu, for the tests of these.
import { expect, type Locator, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Studio } from "../fixture";

export const pond = `title = "Pond"
steps = 40

[world]
size = [40, 30]

[species.fish]
count = 20
speed = 0.5

[species.fish.school]
sensory_range = 6

[studio]
controls = ["fish.count", "fish.speed"]
plots = ["fish.polarization", "fish.alive"]
`;

export interface Summary {
  hash: string;
  final: Record<string, number | null>;
  mean: Record<string, number | null>;
  events: Record<string, number | null>;
}

export async function summaryOf(studio: Studio, ...args: string[]): Promise<Summary> {
  return JSON.parse(await studio.throng("run", ...args, "--json")) as Summary;
}

export async function showTab(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  return page.getByRole("tabpanel", { name });
}

export async function expectStep(page: Page, step: number): Promise<void> {
  await expect(page.getByRole("timer", { name: "Step" })).toHaveText(`Step ${step}`);
}

/** Plays until the run pauses by itself. */
export async function playToEnd(page: Page, lastStep = 40): Promise<void> {
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1000");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expectStep(page, lastStep);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
}

export async function scrubTo(page: Page, step: number): Promise<void> {
  await page.getByRole("slider", { name: "Timeline" }).fill(String(step));
  await expectStep(page, step);
}

export async function setFishCount(page: Page, count: number): Promise<void> {
  await page.getByRole("slider", { name: "fish count" }).first().fill(String(count));
  await expectFish(page, count);
}

export async function expectFish(page: Page, count: number): Promise<void> {
  await expect(page.getByRole("list", { name: "Legend" })).toContainText(
    new RegExp(`fish\\s*${count} alive`),
  );
}

export async function chooseSave(page: Page, item: string): Promise<void> {
  await page.getByRole("button", { name: "Save", exact: true }).first().click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** Saves what `act` downloads into the test's folder, under the name that the page suggests. */
export async function downloaded(page: Page, studio: Studio, act: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const name = download.suggestedFilename();
  const file = path.join(studio.folder, name);
  await download.saveAs(file);
  const bytes = await readFile(file);
  return { name, file, bytes, text: bytes.toString() };
}

export async function shownHash(page: Page): Promise<string> {
  await chooseSave(page, "Replay");
  const hash = await page.getByRole("status", { name: "Hash" }).innerText();
  await page.getByRole("button", { name: "Close" }).click();
  return hash;
}

export async function linkOf(page: Page): Promise<string> {
  await chooseSave(page, "Link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.getByRole("button", { name: "Close" }).click();
  return link;
}

export async function savedScenario(page: Page, studio: Studio): Promise<string> {
  return (await downloaded(page, studio, () => chooseSave(page, "Scenario"))).text;
}

export const editorField = (page: Page) => page.getByRole("textbox", { name: "Scenario text" });

/** In place of the editor's text. */
export async function write(page: Page, text: string): Promise<void> {
  await editorField(page).press("Control+a");
  await page.keyboard.insertText(text);
}

export async function drop(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  const encoded = Object.entries(files).map(([name, content]) => ({
    name,
    base64: Buffer.from(content).toString("base64"),
  }));
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of all)
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name),
      );
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, encoded);
}

/** Opens the pond, and waits until it shows. */
export async function openPond(page: Page, studio: Studio, more = ""): Promise<string> {
  const address = await studio.openText(pond + more);
  await expectFish(page, 20);
  return address;
}
