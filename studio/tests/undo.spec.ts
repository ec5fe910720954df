import { expect, test } from "./fixture";
import { editorField, savedScenario, showTab, shownHash, write } from "./support/panels";
import { button } from "./support/shell";
import { pond, Stage } from "./support/stage";

test("each stroke of a mouse tool is undone and redone as one", async ({ page, studio }) => {
  await studio.openText(pond());
  const stage = await Stage.on(page);
  await expect(button(page, "Undo")).toBeDisabled();
  const strokes = [
    ["Inspect and drag", stage.at(30, 40), stage.at(55, 40)],
    ["Add agents", stage.at(20, 10), stage.at(30, 10)],
    ["Draw obstacles", stage.at(80, 40), stage.at(80, 50)],
    ["Remove agents", stage.at(60, 15), stage.at(80, 15)],
    ["Erase obstacles", stage.at(80, 40), stage.at(80, 45)],
  ] as const;
  const hashes = [await shownHash(page)];
  for (const [tool, from, to] of strokes) {
    await stage.press(tool);
    await stage.drag(from, to);
    hashes.push(await shownHash(page));
  }
  // A stroke that meets nothing is no step.
  await stage.click(stage.at(5, 55));
  await stage.takeSteps(2);
  const last = { hash: await shownHash(page), text: await savedScenario(page, studio) };

  for (const hash of hashes.slice(0, -1).reverse()) {
    await page.keyboard.press("Control+z");
    await expect.poll(() => shownHash(page)).toBe(hash);
  }
  await expect(button(page, "Undo")).toBeDisabled();
  expect(await savedScenario(page, studio)).toBe(pond());
  for (let count = 0; count < strokes.length; ++count) await page.keyboard.press("Control+Shift+z");
  await expect(button(page, "Redo")).toBeDisabled();
  expect({ hash: await shownHash(page), text: await savedScenario(page, studio) }).toEqual(last);
});

test("a rock that is changed in the text leaves the drawn ones", async ({ page, studio }) => {
  const withRock = (radius: number) => `${pond()}[obstacles]\ndiscs = [[10, 10, ${radius}]]\n`;
  await studio.openText(withRock(2));
  const stage = await Stage.on(page);
  await stage.press("Draw obstacles");
  await stage.click(stage.at(80, 40));
  const panel = await showTab(page, "Editor");
  await write(page, withRock(3));
  await page.keyboard.press("Control+Enter");
  await expect(panel.getByText("not applied yet")).toBeHidden();
  expect(await savedScenario(page, studio)).toMatch(/\[\[10, 10, 3\], \[(79|80)[^[]*\]\]/);

  // In the editor, the keys undo typing.
  await editorField(page).press("Control+z");
  await expect(panel.getByText("not applied yet")).toBeVisible();
  await expect(button(page, "Redo")).toBeDisabled();
});
