// Keyboards, small screens, both themes, and text that looks like markup.
import type { Locator, Page } from "@playwright/test";
import axe from "axe-core";
import { expect, test } from "./fixture";
import { box, button, pond, search, slider, started, survivors } from "./support/shell";

const tabs = ["Agent", "Compare", "Editor", "Controls"];

async function tabTo(page: Page, target: Locator): Promise<void> {
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  await expect(target).toBeFocused();
}

async function violations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
}

test("a keyboard alone opens and steers a scenario", async ({ page, studio }) => {
  await studio.open();
  await tabTo(page, button(page, "A school, sharks and rocks"));
  await page.keyboard.press("Enter");
  await expect(button(page, "Pause")).toBeVisible();
  await page.keyboard.press("p");
  await expect(button(page, "Play")).toBeVisible();

  await tabTo(page, slider(page, "shark count"));
  await page.keyboard.press("ArrowRight");
  await expect(survivors(page).last()).toHaveText("shark 4 alive");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowUp");
  await expect(survivors(page).last()).toHaveText("shark 5 alive");

  await page.getByRole("tab", { name: "Controls" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Agent" })).toBeFocused();
  await expect(page.getByRole("tabpanel", { name: "Agent" })).toBeVisible();

  await button(page, "More").press("Enter");
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "More")).toBeFocused();
});

test("text that looks like markup stays text", async ({ page, studio }) => {
  const markup = "</script><img src=x onerror=alert(1)><b>bold</b> $& <!--";
  await studio.openText(`
    title = '${markup}'
    about = '${markup} Try --set title=<i>x</i>.'
    species.__proto__.count = 3
    species.constructor.count = 2`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page).toHaveTitle(`${markup} · throng`);
  await expect(survivors(page)).toHaveText(["__proto__ 3 alive", "constructor 2 alive"]);
  await box(page, "Seed").fill(markup);
  await box(page, "Seed").press("Enter");
  await expect(page.getByRole("alert")).toBeVisible();
  await button(page, "Info").click();
  await expect(page.getByRole("dialog")).toContainText(`${markup} Try title = <i>x</i>.`);
  await expect(page.locator("img[src=x], i:text('x'), b:text('bold')")).toHaveCount(0);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault in the ${colorScheme} theme @exported`, async ({ page, studio }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await studio.openText(pond);
    await started(page);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await search(page, "obstacles");
    await slider(page, "shark count").fill("3");
    await button(page, "Help on fish speed").click();
    for (const name of tabs) {
      await page.getByRole("tab", { name }).click();
      expect(await violations(page), name).toEqual([]);
    }
    await button(page, "Gallery").click();
    expect(await violations(page), "the gallery").toEqual([]);
    await page.keyboard.press("?");
    expect(await violations(page), "the keys").toEqual([]);
  });
}

test("the theme follows the system until it is switched", async ({ page, studio }) => {
  await studio.open();
  const html = page.locator("html");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(html).toHaveAttribute("data-theme", "dark");
  await button(page, "Light theme").click();
  await expect(html).toHaveAttribute("data-theme", "light");
  await page.reload();
  await expect(button(page, "Dark theme")).toBeVisible();
});

test.describe("with a finger", () => {
  test.use({ hasTouch: true });

  /** Whatever sticks out of the window or is too small to touch. */
  const misfits = (page: Page) =>
    page.locator("button, input, select, summary, h1").evaluateAll((all) =>
      all.flatMap((element) => {
        if (!element.checkVisibility({ visibilityProperty: true })) return [];
        const { left, right, width, height } = element.getBoundingClientRect();
        const scrollsSideways = element.closest(".plots-row, .stage-bars");
        const sticksOut = !scrollsSideways && (left < 0 || right > innerWidth + 0.5);
        const isInText = element.matches("h1, .try, .card-open, label input");
        const isSmall = !isInText && Math.min(width, height) < 43.5;
        return sticksOut || isSmall
          ? `${width} × ${height} at ${left}: ${element.ariaLabel ?? element.textContent}`
          : [];
      }),
    );

  test("nothing overflows on tablets and phones @exported", async ({ page, studio }) => {
    await studio.open("relief");
    await started(page);
    for (const [width, height] of [
      [1024, 768],
      [820, 1180],
      [390, 844],
    ] as const) {
      await page.setViewportSize({ width, height });
      for (const name of tabs) {
        await page.getByRole("tab", { name }).tap();
        await expect.poll(() => misfits(page), `${name} at ${width}`).toEqual([]);
      }
      await expect(button(page, "Play")).toBeInViewport({ ratio: 1 });
      if (width > 640) await expect(page.getByRole("figure").first()).toBeInViewport();
      await expect(survivors(page).first()).toBeInViewport();
    }
    await button(page, "Gallery").tap();
    await expect.poll(() => misfits(page), "the gallery").toEqual([]);
  });

  test("a phone shows the picture first, with a slider in reach", async ({ page, studio }) => {
    await studio.open("ridge");
    await started(page);
    const world = page.getByRole("application", { name: "The world" });
    const tools = page.getByRole("group", { name: "Tools" });
    // Less the browser's own bars.
    for (const [width, height, least] of [
      [844, 340, 150],
      [360, 560, 150],
      [390, 664, 250],
    ] as const) {
      await page.setViewportSize({ width, height });
      const room = async () =>
        ((await world.boundingBox())?.height ?? 0) - ((await tools.boundingBox())?.height ?? 0);
      await expect.poll(room, `the picture at ${width}`).toBeGreaterThan(least);
      for (const part of [world, slider(page, "scouts count"), button(page, "Play")])
        await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    await page.getByRole("figure").first().scrollIntoViewIfNeeded();
    await expect(world).toBeInViewport({ ratio: 0.99 });

    await button(page, "Save").tap();
    await page.getByRole("menuitem", { name: "Replay" }).tap();
    await expect(button(page, "ridge-start.toml")).toHaveCSS("font-size", "14px");
  });
});
