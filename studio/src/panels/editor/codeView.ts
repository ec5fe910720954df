import { defaultKeymap, history, historyKeymap, toggleComment } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  drawSelection,
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Problem } from "./problems";
import { scriptSupport } from "./scripts";

const colors = HighlightStyle.define([
  { tag: tags.comment, class: "toml-comment" },
  { tag: tags.string, class: "toml-string" },
  { tag: tags.number, class: "toml-number" },
  { tag: tags.atom, class: "toml-table" },
]);

interface Hooks {
  onChange: (text: string) => void;
  onApply: () => void;
}

/** Tab is left to move the focus, so that a keyboard is never trapped. */
export function createCodeView(text: string, { onChange, onApply }: Hooks): EditorView {
  const apply = () => {
    onApply();
    return true;
  };
  return new EditorView({
    doc: text,
    extensions: [
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      drawSelection(),
      history(),
      bracketMatching(),
      StreamLanguage.define(toml),
      syntaxHighlighting(colors),
      scriptSupport,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scenario text" }),
      keymap.of([
        { key: "Mod-Enter", run: apply },
        { key: "Ctrl-Enter", run: apply },
        { key: "Mod-/", run: toggleComment },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });
}

/** As one step of the history, so that Ctrl+Z brings the old text back. */
export function replaceText(view: EditorView, text: string): void {
  if (view.state.doc.toString() === text) return;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}

function lineAt(view: EditorView, number: number) {
  return view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
}

/** The word or sign at the problem's column, or else its whole line. */
function rangeOf(view: EditorView, { line: number = 1, column }: Problem) {
  const line = lineAt(view, number);
  if (column === undefined) return line;
  const before = Array.from(line.text)
    .slice(0, column - 1)
    .join("");
  const [word = ""] = /^([\p{L}\p{N}_]+|.)/u.exec(line.text.slice(before.length)) ?? [];
  const from = line.from + before.length;
  return { from, to: from + word.length };
}

export function markProblems(
  view: EditorView,
  error: Problem | null,
  warnings: readonly Problem[],
): void {
  const diagnostics = [...(error ? [error] : []), ...warnings].flatMap((problem) => {
    if (problem.line === undefined) return [];
    const { from, to } = rangeOf(view, problem);
    const severity = problem === error ? ("error" as const) : ("warning" as const);
    return { from, to, severity, message: problem.message.replace(/\n.*\^$/s, "") };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function goToProblem(view: EditorView, problem: Problem): void {
  const { to } = rangeOf(view, problem);
  view.dispatch({
    selection: { anchor: to },
    effects: EditorView.scrollIntoView(to, { y: "center" }),
  });
  view.focus();
}

/** Leaves the cursor and the focus where they are. */
export function showProblem(view: EditorView, problem: Problem): void {
  if (problem.line === undefined) return;
  view.dispatch({ effects: EditorView.scrollIntoView(rangeOf(view, problem).to, { y: "center" }) });
}
