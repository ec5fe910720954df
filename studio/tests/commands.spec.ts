// The 1991 menu, by keys and by buttons.
import { expect, test } from "./fixture";
import {
  box,
  button,
  enter,
  pond,
  slider,
  started,
  stepCount,
  stepNumber,
  survivors,
} from "./support/shell";
import { askEngine, tapEngine } from "./support/wiretap";

test("keys step, play, pause, go fast and reset @both", async ({ page, studio }) => {
  await studio.openText(pond);
  await started(page);
  await page.keyboard.press("s");
  await button(page, "Single step").click();
  await expect(stepCount(page)).toHaveText("Step 2");

  await page.keyboard.press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await expect.poll(() => stepNumber(page)).toBeGreaterThan(2);
  await page.keyboard.press("p");
  await expect(button(page, "Play")).toBeVisible();
  await page.keyboard.press("r");
  await expect(stepCount(page)).toHaveText("Step 0");

  const speed = page.getByRole("combobox", { name: "Speed" });
  await page.keyboard.press(".");
  await expect(speed).toHaveValue("60");
  await page.keyboard.press(",");
  await page.keyboard.press(",");
  await expect(speed).toHaveValue("20");

  await page.keyboard.press("f");
  await expect(button(page, "Go fast")).toHaveAttribute("aria-pressed", "true");
  const drawn = new Set<number>();
  await expect.poll(async () => drawn.add(await stepNumber(page)).size).toBeGreaterThan(3);
  expect([...drawn].filter((step) => step % 10 !== 0)).toEqual([]);
});

test("a key cycles through the four density layers", async ({ page, studio }) => {
  await studio.open("bugs-1991");
  await expect(survivors(page)).toHaveText([/3 alive/, /3 alive/]);
  for (const layer of ["friend-friend", "friend-foe", "foe-foe", "foe-friend", "No layer"]) {
    await page.keyboard.press("d");
    await button(page, "Field layer").click();
    await expect(page.getByRole("menuitemradio", { checked: true })).toHaveText(layer);
    await page.keyboard.press("Escape");
  }
  const seed = page.getByRole("textbox", { name: "seed" });
  await expect(seed).toHaveAccessibleName("Generator seed");
  await page.keyboard.press("n");
  await expect(seed).not.toHaveValue("59");
  await expect(page).toHaveURL(/generator_seed=/);
});

test("a seed can be drawn or entered, and keeps the user's values", async ({ page, studio }) => {
  await studio.openText(pond);
  await slider(page, "shark count").fill("4");
  await page.keyboard.press("n");
  await expect(box(page, "Seed")).not.toHaveValue("1");
  await page.keyboard.press("s");
  await expect(stepCount(page)).toHaveText("Step 1");

  await enter(page, "Seed", "some");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await enter(page, "Seed", "9007199254740993");
  await expect(stepCount(page)).toHaveText("Step 0");
  await expect(box(page, "Seed")).toHaveValue("9007199254740993");
  await expect(survivors(page)).toHaveText(["fish 30 alive", "shark 4 alive"]);
});

test("keys show info, the keys, the bare stage and the gallery", async ({ page, studio }) => {
  await studio.openText(pond);
  await started(page);
  await page.keyboard.press("i");
  await expect(page.getByRole("dialog", { name: "Pond" })).toContainText("40 × 30, wrapped");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText("Single step");
  const keys = await page.getByRole("dialog").locator("kbd").allInnerTexts();
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();

  await page.keyboard.press("h");
  await expect(page.getByRole("tablist")).toBeHidden();
  await page.keyboard.press("h");
  await box(page, "fish speed").pressSequentially("gs");
  await box(page, "fish speed").press("Escape");
  await expect(stepCount(page)).toHaveText("Step 0");
  await slider(page, "fish speed").press("g");
  await expect(page.getByRole("heading", { name: "Schools of fish" })).toBeVisible();
});

test("the last step pauses, and offers to go on", async ({ page, studio }) => {
  await studio.openText(pond, "--steps", "5");
  await button(page, "Play").click();
  await expect(button(page, "Go on")).toBeVisible();
  await expect(stepCount(page)).toHaveText("Step 5");
  await button(page, "Go on").click();
  await expect.poll(() => stepNumber(page)).toBeGreaterThan(5);
});

test("Go fast stops at the last step, however late its requests arrive", async ({
  page,
  studio,
}) => {
  // Each request to play arrives once the run has had time to end.
  let isSlow = false;
  let arrived = Promise.resolve();
  await page.routeWebSocket(/socket/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      if (!isSlow || !message.includes('"type":"play"')) {
        server.send(message);
        return;
      }
      arrived = expect(button(page, "Go on"))
        .toBeVisible()
        .then(() => server.send(message));
    });
  });
  await studio.open("rout");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("1");
  await button(page, "Play").click();
  await expect(button(page, "Pause")).toBeVisible();
  isSlow = true;
  await button(page, "Go fast").click();
  await expect(button(page, "Go on")).toBeVisible();
  await arrived;
  await button(page, "Single step").click();
  await expect(stepCount(page)).toHaveText("Step 301");
});

test("paper gets the picture, a caption and the main values", async ({ page, studio }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await studio.openText(pond);
  await started(page);
  await page.evaluate(() => (window.print = () => (document.body.dataset.printed = "yes")));
  await button(page, "More").click();
  await page.getByRole("menuitem", { name: "Print" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-printed", "yes");

  // As from the browser's own menu, which no button or key of the page hears of.
  const print = async () => {
    await page.pdf();
    await page.emulateMedia({ media: "print" });
  };
  await print();
  const picture = page.getByRole("img", { name: "The world" }).locator("canvas");
  await expect(picture).toBeVisible();
  const corner = await picture.evaluate(
    (canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data[0],
  );
  expect(corner, "the paper is light").toBeGreaterThan(200);
  await expect(page.getByText("Step 0, seed 1. Survivors: fish 30, shark 2.")).toBeVisible();
  await expect(page.getByRole("row", { name: "Fish speed 0.3 world units a step" })).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);

  await page.emulateMedia({ media: null });
  await button(page, "Gallery").click();
  await print();
  await expect(page.getByRole("heading", { name: "Schools of fish" })).toBeVisible();
});

test("a frame that fails is told of, and the picture goes on", async ({ page, studio }) => {
  await tapEngine(page);
  await studio.openText(pond);
  await started(page);
  // The engine keeps one request for a frame, and refuses the page's when another comes.
  await expect(async () => {
    await askEngine(page, "frame", {}).catch(() => undefined);
    await expect(page.getByRole("alert")).toContainText("took this frame", { timeout: 1000 });
  }).toPass();
  await page.keyboard.press("s");
  await expect(stepCount(page)).toHaveText("Step 1");
});

test("a lost engine is told of, and a new one keeps the values", async ({ page, studio }) => {
  let cut = () => Promise.resolve();
  await page.routeWebSocket(/socket/, (socket) => {
    socket.connectToServer();
    cut = () => socket.close();
  });
  await studio.openText(pond);
  await enter(page, "fish count", "12");
  await expect(survivors(page).first()).toHaveText("fish 12 alive");
  await expect(page).toHaveURL(/fish.count=12/);
  await cut();
  await expect(page.getByRole("alert")).toContainText("The engine has stopped.");

  await enter(page, "shark count", "5");
  await button(page, "Reconnect").click();
  await expect(survivors(page)).toHaveText(["fish 12 alive", "shark 5 alive"]);
  await expect(page.getByRole("alert")).toBeHidden();

  await studio.stopServers();
  await expect(page.getByRole("alert")).toContainText("The engine has stopped.");
  await expect(box(page, "shark count")).toHaveValue("5");
});
