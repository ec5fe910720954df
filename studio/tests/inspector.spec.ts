import { expect, test } from "./fixture";
import { expectStep, playToEnd, scrubTo, showTab } from "./support/panels";

test("an agent shows its rules and neighbors, and says when it is gone @both", async ({
  page,
  studio,
}) => {
  await studio.openText(`steps = 10
world.size = [10, 10]
species.fish = { count = 4, school = { sensory_range = 9, accounted_fish = "all" } }
events.net = { at = 10, remove.species = "fish" }
`);
  const panel = await showTab(page, "Agent");
  await panel.getByRole("button", { name: "Any fish" }).click();
  const school = panel.getByRole("listitem").filter({ hasText: "school" });
  await expect(school).toContainText("3 neighbors");
  await panel.getByRole("button", { name: "Follow" }).click();
  await expect(panel.getByRole("button", { name: "Follow" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );

  await playToEnd(page, 10);
  await expect(panel).toContainText("It has died or was removed");
  await scrubTo(page, 9);
  await expect(school).toContainText("3 neighbors");
});

test("the morale diagram shows the sides, and the chosen agent's path", async ({
  page,
  studio,
}) => {
  await studio.openText(`world.size = [20, 20]
species.red = { count = 9, enemies = ["white"], morale = {} }
species.white = { count = 9, enemies = ["red"], morale = {} }
events.recall = { at = 2, remove.species = "white" }
`);
  const panel = await showTab(page, "Agent");
  await expect(panel.getByRole("img", { name: /The morale of/ })).toHaveCount(2);
  await panel.getByRole("button", { name: "Any white" }).click();
  await page.getByRole("button", { name: "Single step" }).click();
  await expectStep(page, 1);
  const own = panel.getByRole("figure").first();
  await expect(own).toContainText("The morale of white");
  await expect(own).toContainText("this agent's path");

  await page.getByRole("button", { name: "Single step" }).click();
  await expect(panel).toContainText("It has died or was removed");
  await expect(own).toContainText("this agent's path");
});

test("a soldier who dies in the next step has no next move", async ({ page, studio }) => {
  await studio.openText(`world.size = [2, 2]
species.few = { count = 1, enemies = ["many"], morale = { kill = 2, width = 1.5 } }
species.many = { count = 20, enemies = ["few"], morale = {} }
`);
  const panel = await showTab(page, "Agent");
  await panel.getByRole("button", { name: "Any few" }).click();
  await expect(panel).toContainText("It dies in the next step.");
  await expect(panel).not.toContainText("next speed");
  await expect(panel.getByRole("list", { name: "Rules" })).toContainText(/morale.*width 1\.5/);
});
