// Controls and plots show the world as it is.
import type { Page } from "@playwright/test";
import { expect, test } from "./fixture";
import { playToEnd, scrubTo, summaryOf } from "./support/panels";
import { box, button, enter, slider, started, survivors } from "./support/shell";

const reading = (page: Page, metric: string) => page.getByRole("status", { name: metric });

test("a count shows the living, and a notch adds or removes one", async ({ page, studio }) => {
  await studio.openText(`
    steps = 3
    species.fish.count = 50
    species.shark.count = 3
    events.net = { at = 2, remove = { species = "fish", count = 35 } }
    events.more = { at = 2, add = { species = "shark", count = 5 } }
    studio.controls = ["fish.count", "shark.count"]`);
  await playToEnd(page, 3);
  await expect(box(page, "shark count")).toHaveValue("8");
  await expect(page.getByText("alive; set to 50")).toBeVisible();
  await slider(page, "shark count").press("ArrowRight");
  await slider(page, "fish count").press("ArrowLeft");
  await expect(survivors(page)).toHaveText(["fish 14 alive", "shark 9 alive"]);
  await expect(page.getByText("alive; set to")).toHaveCount(0);

  await button(page, "Set fish count back to 50").click();
  await expect(survivors(page).first()).toHaveText("fish 50 alive");
  await scrubTo(page, 1);
  await expect(box(page, "shark count")).toHaveValue("3");
});

test("the count of obstacles includes those that are placed", async ({ page, studio }) => {
  await studio.open("fish-school", "--set", "fish.count=10");
  const address = () => decodeURIComponent(page.url());
  await expect(box(page, "obstacles count")).toHaveValue("5");
  await slider(page, "obstacles count").press("ArrowRight");
  await expect(page.getByText("5 placed, 1 at random")).toBeVisible();
  await expect.poll(address).toContain("obstacles.count=1");

  await enter(page, "obstacles count", "2");
  await expect.poll(address).toContain("obstacles.discs=[[42, 30, 7], [50, 24, 4]]");
  await expect(page.getByText("2 placed, 0 at random")).toBeVisible();
  await button(page, "Set obstacles count back to 5").click();
  await expect(page.getByText("5 placed, 0 at random")).toBeVisible();
  await expect.poll(address).not.toContain("discs");
});

test("readings are those of the present step, with or without a row", async ({ page, studio }) => {
  await studio.open("rout", "--steps", "17");
  await playToEnd(page, 17);
  for (const step of [17, 13]) {
    await scrubTo(page, step);
    const { final } = await summaryOf(studio, "rout", "--steps", String(step));
    await expect(survivors(page).last()).toContainText(`white ${final["white.alive"]} alive`);
    await expect(reading(page, "white.alive")).toHaveText(String(final["white.alive"]));
    await expect(reading(page, "white.bold_share")).toHaveText(
      final["white.bold_share"]?.toPrecision(3) ?? "",
    );
  }
  await expect(page.getByText(/^at step/)).toHaveCount(0);
});

test("a run that is seldom measured still has a line to read", async ({ page, studio }) => {
  await studio.openText(`
    steps = 160
    measure_every = 1000
    species.fish.count = 200
    events.net = { at = 1, every = 1, remove = { species = "fish", count = 1 } }
    studio.plots = ["fish.alive"]`);
  await started(page);
  await playToEnd(page, 160);
  await expect(reading(page, "fish.alive")).toHaveText("40");
  await scrubTo(page, 80);
  await expect(reading(page, "fish.alive")).toHaveText("120");

  const plot = page.getByRole("figure", { name: "Plot of alive" });
  const area = await plot.locator(".u-over").boundingBox();
  if (!area) throw new Error("The plot is not shown.");
  await page.mouse.move(area.x + area.width - 1, area.y + area.height / 2);
  await expect(reading(page, "fish.alive")).toHaveText("40");
  await expect(plot.getByText("at step 160")).toBeInViewport({ ratio: 1 });
});
