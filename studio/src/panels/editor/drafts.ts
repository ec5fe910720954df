// The editor's text: the document's draft, or else the text that runs.
import { computed } from "@preact/signals";
import { appliedText, aside, changing, draft, report, setDraft } from "../../state";

export const editorText = computed(() => draft.value ?? appliedText.value);
export const hasUnappliedText = computed(() => draft.value !== null);

export function setEditorText(text: string): void {
  if (text === editorText.peek()) return;
  setDraft(text);
  if (aside.peek()) changing({ label: "the typing" }, () => Promise.resolve(true)).catch(report);
}
