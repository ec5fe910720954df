import { expect, test } from "./fixture";
import { builtIns } from "./support/program";
import { box, button, enter, pond, started, stepNumber, survivors } from "./support/shell";

test("a scenario of the gallery plays, and Back returns @both", async ({ page, studio }) => {
  await studio.open();
  await expect(page.getByRole("article").first()).toContainText("fish-school");
  await button(page, "Vicsek's flock").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Vicsek's flock");
  await expect(survivors(page)).toHaveText(["particle 100 alive"]);
  await expect.poll(() => stepNumber(page)).toBeGreaterThan(0);

  await page.goBack();
  await expect(page.getByRole("heading", { name: "Schools of fish" })).toBeVisible();
  await button(page, "Your run").click();
  await expect(button(page, "Play")).toBeVisible();
  expect(await stepNumber(page)).toBeGreaterThan(0);
});

test("every built-in has a picture, and no flags in its text", async ({ page, studio }) => {
  await studio.open();
  const cards = page.getByRole("article");
  await expect(cards.first()).toBeVisible();
  const found = await cards.evaluateAll((all) =>
    Promise.all(
      all.map(async (card) => {
        const image = card.querySelector("img");
        await image?.decode();
        return {
          name: card.querySelector("code")?.textContent,
          hasPicture: (image?.naturalWidth ?? 0) > 0,
          hasFlags: /--\w|throng render/.test(card.textContent),
        };
      }),
    ),
  );
  expect(found.map(({ name }) => name).sort()).toEqual((await builtIns()).sort());
  expect(found.filter(({ hasPicture, hasFlags }) => !hasPicture || hasFlags)).toEqual([]);
  await expect(cards.filter({ hasText: "million-fish" })).toContainText("Heavy");
});

test("a suggestion in the gallery opens its scenario with that value", async ({ page, studio }) => {
  await studio.open();
  await button(page, "Try white count = 60").click();
  await expect(box(page, "white count")).toHaveValue("60");
});

test("a suggestion replaces the one before it, and keeps the user's values", async ({
  page,
  studio,
}) => {
  await studio.openText(pond);
  await started(page);
  await enter(page, "shark count", "4");
  await button(page, "Single step").click();
  await enter(page, "fish count", "12");
  await button(page, "Try shark count = 0").click();
  await expect(survivors(page).first()).toHaveText("fish 12 alive");
  await expect(box(page, "shark count")).toHaveValue("0");
  await button(page, "Try fish count = 7, fish speed = 0.5").click();
  await expect(survivors(page)).toHaveText(["fish 7 alive", "shark 4 alive"]);
  await expect(box(page, "fish speed")).toHaveValue("0.5");

  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await expect(survivors(page)).toHaveText(["fish 12 alive", "shark 4 alive"]);
  await expect.poll(() => stepNumber(page)).toBe(1);
});

test("a suggestion for both sides moves their template's slider, which still acts", async ({
  page,
  studio,
}) => {
  await studio.openText(`
    about = "Try --set '*.count=4'."
    species.soldier = { template = true, count = 2 }
    species.black.like = "soldier"
    species.white.like = "soldier"
    studio.controls = ["soldier.count"]`);
  await button(page, "Try count = 4").click();
  await expect(box(page, "soldier count")).toHaveValue("4");
  await enter(page, "soldier count", "6");
  await expect(survivors(page)).toHaveText(["black 6 alive", "white 6 alive"]);
});
