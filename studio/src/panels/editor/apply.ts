import { batch } from "@preact/signals";
import type { Assignment } from "../../engine/protocol";
import { askingForFiles, beginAsking } from "../../files/questions";
import {
  ask,
  changing,
  draft,
  nextStart,
  play,
  playing,
  recipe,
  setDraft,
  setStaged,
  setup,
  staged,
  timeline,
  toast,
} from "../../state";
import { editorText } from "./drafts";

export function askToRevise(text: string, keepsSets: boolean, dry: boolean) {
  return ask("revise", { text, keepsSets, dry, pending: [...staged.peek().values()] });
}

function tellOfLost(before: Assignment[], after: Assignment[]): void {
  const stays = (path: string) => after.some((set) => `${path}.`.startsWith(`${set.path}.`));
  const lost = new Set(before.map(({ path }) => path).filter((path) => !stays(path)));
  if (lost.size > 0)
    toast(`The text takes the place of your ${[...lost].join(", ")}. Undo brings that back.`);
}

/** False if the user gives up for want of a file. */
async function reviseOrRestart(text: string, keepsSets: boolean): Promise<boolean> {
  const { name, sets: before, painted } = (await nextStart()).next;
  const [wasPlaying, hasBegun] = [playing.peek(), (timeline.peek()?.step ?? 0) > 0];
  const revision = await askingForFiles(name, () => askToRevise(text, keepsSets, false));
  if (!revision) return false;
  const { sets, setup: revised, needsRestart, body } = revision;
  if (revised) {
    batch(() => {
      setup.value = { ...revised, body };
      recipe.value = { name, text, sets };
      setDraft(draft.peek()); // the user may have typed on meanwhile
      if (!keepsSets) setStaged([]);
    });
  } else {
    if (!(await beginAsking({ name, text, sets, painted }))) return false;
    if (wasPlaying) await play(true);
    if (hasBegun) toast(`Started again: ${needsRestart ?? ""}.`);
  }
  if (keepsSets) tellOfLost(before, (await nextStart()).next.sets);
  return true;
}

/** Gives the editor's text to the running world, or starts again with it where that cannot take it. */
export async function applyText(keepsSets: boolean): Promise<void> {
  const text = editorText.peek();
  await changing({ label: "Apply", isWork: true }, () => reviseOrRestart(text, keepsSets));
}
