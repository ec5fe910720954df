import { expect, test } from "./fixture";
import { box, enter, search, slider } from "./support/shell";
import { colors, pond, Stage } from "./support/stage";

// The shark never misses, and the fish dies of its second hit.
const armed = pond("wrap")
  .replace("speed = 0.3", 'speed = 0\nfire = { at = ["fish"], range = 60, hit = 1, cover = "pit" }')
  .replace("speed = 0.2", "speed = 0\nhits_to_kill = 2")
  .concat("[patches.pit]\ncell = 10\nregions = [[[80, 40], [90, 50]]]\n");

const coverColor = 0x5a3e1b;

test("shots, the fallen and cover are drawn, and fire has its controls", async ({
  page,
  studio,
}) => {
  await studio.openText(armed);
  const stage = await Stage.on(page);
  await expect(stage.legend).toContainText(/hit\s*miss\s*fallen\s*cover/);
  await stage.expectAt(coverColor, stage.at(85, 45), 4, 10);

  const reachOfShark = async () => (await stage.find(colors.shark)).right;
  await stage.takeSteps(1);
  await expect.poll(reachOfShark).toBeGreaterThan(stage.at(70, 15).x);
  await stage.takeSteps(2);
  await expect.poll(reachOfShark).toBeLessThan(stage.at(35, 40).x);
  const fallenFish = 0x438d4f;
  await stage.expectAt(fallenFish, stage.at(70, 15), 4, 12);

  await search(page, "fire");
  await expect(box(page, "shark fire ammunition")).toHaveValue("");
  await expect(page.getByText("Unset: unlimited")).toBeVisible();
  await slider(page, "shark fire hit").fill("0.25");
  await expect(box(page, "shark fire hit")).toHaveValue("0.25");
  await enter(page, "shark fire hit", "exp(-r / 50)");
  await expect(slider(page, "shark fire hit")).toHaveCount(0);
  await page.getByRole("combobox", { name: "shark fire cover" }).selectOption("no cover");
  await expect(stage.legend).not.toContainText("cover");
});
