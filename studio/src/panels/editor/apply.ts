import { askingForFiles, openAsking } from "../../files/questions";
import { playing, recipe, revise, timeline, toast } from "../../state";
import { appliedText, dropDraft, editorText, setEditorText } from "./drafts";

/** False if the user gives up for want of a file. */
async function reviseOrRestart(text: string, keepsSets: boolean): Promise<boolean> {
  const name = recipe.peek()?.name ?? "scenario.toml";
  const [wasPlaying, hasBegun] = [playing.peek(), (timeline.peek()?.step ?? 0) > 0];
  const revision = await askingForFiles(name, () => revise(text, keepsSets));
  if (!revision) return false;
  if (revision.needsRestart === null) return true;
  if (!(await openAsking({ name, text, sets: revision.sets }, { play: wasPlaying }))) return false;
  if (hasBegun) toast(`Started again: ${revision.needsRestart}.`);
  return true;
}

/** Gives the editor's text to the running world, or starts again with it where that cannot take it. */
export async function applyText(keepsSets: boolean): Promise<void> {
  const [base, text] = [appliedText.peek(), editorText.peek()];
  let typed = text;
  const stopWatching = editorText.subscribe((now) => {
    if (appliedText.peek() === base) typed = now;
  });
  if (!(await reviseOrRestart(text, keepsSets).finally(stopWatching))) return;
  dropDraft(base);
  setEditorText(typed); // the user may have typed on meanwhile
}
