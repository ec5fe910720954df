// Scripts: written in the editor, watched in the inspector, and run by both engines.
import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { expect, test } from "./fixture";
import {
  chooseSave,
  downloaded,
  drop,
  expectStep,
  playToEnd,
  showTab,
  shownHash,
  summaryOf,
} from "./support/panels";
import { makePng } from "./support/png";
import { box, button, search, slider, started } from "./support/shell";

const meadow = `steps = 8
measure_every = 1
world.size = [20, 10]
vars.gain = 1
metrics.old = "count(a for a in agents('sheep') if a.age > 2)"
patches.grass = { start = "x", update = "grass + 10" }
studio = { color_by = "age", layer = "grass", plots = ["old", "grass.mean", "sheep.age.sum"] }

[species.sheep]
count = 5
state.age = 0
script = """
self.age += gain
"""
`;

const field = (page: Page) => page.getByRole("textbox", { name: "Scenario text" });
const legend = (page: Page) => page.getByRole("list", { name: "Legend" });

async function stepTo(page: Page, step: number): Promise<void> {
  await button(page, "Single step").click();
  await expectStep(page, step);
}

test("a script is colored, completed, checked and applied to the running world @both", async ({
  page,
  studio,
}) => {
  await studio.openText(meadow);
  await expect(legend(page)).toContainText(/grass\s*0\s*to\s*20/);
  await stepTo(page, 1);
  const editor = await showTab(page, "Editor");
  await expect(editor.locator(".script-function")).toHaveText(["count", "agents"]);

  await field(page).press("Control+End");
  for (const key of ["ArrowUp", "ArrowUp", "End", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.type("if True:\nself.ag");
  await page.getByRole("listbox").getByRole("option", { name: /^age/ }).click();
  await page.keyboard.type(" += 100 / (4 - stpe)");
  await expect(editor.getByRole("alert")).toContainText(/test\.toml:15:28: .*step/s);
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("stpe");
  await button(page, "Line 15").click();
  await page.keyboard.press("Control+Backspace");
  await page.keyboard.type("step");
  await page.keyboard.press("Control+Enter");
  await expect(editor.getByText("not applied yet")).toBeHidden();
  await stepTo(page, 2);

  const agent = await showTab(page, "Agent");
  await button(page, "Any sheep").click();
  await expect(agent.getByRole("definition").filter({ hasText: "35.3" })).toBeVisible();
  await expect(agent.getByRole("cell")).toHaveText(["36.33", "True", "86.33"]);

  // The step that divides by zero is not taken.
  await playToEnd(page, 4);
  const fault = page.getByRole("status").filter({ hasText: "test.toml:15:" });
  await expect(fault.getByRole("code")).toHaveText("self.age += 100 / (4 - step)");
  await expect(legend(page)).toContainText(/grass \d+ to 60.*age \d+ to 190/);
  await expect(page.getByRole("status", { name: "old" })).toHaveText("5");
  await expect(page.getByRole("figure", { name: "Plot of grass mean" })).toContainText("50");
  await expect(page.getByRole("figure", { name: "Plot of age sum" })).toContainText("sheep");

  await fault.getByRole("button", { name: "Edit" }).click();
  const mended = meadow.replace("+= gain\n", "+= gain\nself.turn(0.1)\n");
  await field(page).press("Control+a");
  await page.keyboard.insertText(mended);
  await button(page, "Apply").click();
  await expect(fault).toBeHidden();
  await stepTo(page, 5);
  expect((await downloaded(page, studio, () => chooseSave(page, "Scenario"))).text).toBe(mended);

  await chooseSave(page, "Link");
  const link = await box(page, "Link").inputValue();
  await studio.open();
  await page.evaluate((hash) => (location.hash = hash), new URL(link).hash);
  await started(page);
  await playToEnd(page, 8);
  const wanted = await summaryOf(studio, await studio.write("mended.toml", mended));
  expect(await shownHash(page)).toBe(wanted.hash);
});

test("every part of the language, with an included rule, reaches the command line's hash @both", async ({
  page,
  studio,
}) => {
  const everything = await readFile(new URL("../../tests/script/everything.toml", import.meta.url));
  await studio.write("lib/rules.toml", 'rules.rest.script_file = "rest.py"');
  await studio.write("lib/rest.py", "self.turn(0.1 * shade.here)");
  await studio.write(
    "shade.png",
    makePng(8, 8, (x, y) => [30 * x, 30 * y, 99, 255]),
  );
  const more = 'steps = 12\ninclude = ["lib/rules.toml"]\n';
  await studio.openText(
    `${more}${everything.toString()}rest = {}\n[patches.shade]\nstart = "shade.png"\n`,
  );
  await started(page);
  await playToEnd(page, 12);
  expect(await shownHash(page)).toBe((await summaryOf(studio, "test.toml")).hash);
});

test("an included file is asked for, and its rule's parameter gets a slider", async ({
  page,
  studio,
}) => {
  await studio.open();
  await expect(button(page, "Open").first()).toBeVisible();
  await drop(page, { "mine.toml": `include = ["rules.toml"]\n${meadow}aging = {}` });
  await expect(page.getByRole("dialog")).toContainText("mine.toml needs rules.toml");
  await drop(page, {
    "rules.toml": `[rules.aging]
parameters.rate = { default = 0.5, min = 0, max = 1 }
script_file = "aging.py"`,
    "aging.py": "self.age += rate",
  });
  await slider(page, "sheep aging rate").fill("0.2");
  await expect(box(page, "sheep aging rate")).toHaveValue("0.2");
  await stepTo(page, 1);
  await expect(page.getByRole("status", { name: "sheep.age.sum" })).toHaveText("6.00");
  await search(page, "grass start");
  await expect(box(page, "patches grass start")).toHaveValue('"x"');
});
