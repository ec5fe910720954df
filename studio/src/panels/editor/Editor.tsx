import type { EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { CircleAlert, Play, RotateCcw, TriangleAlert, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Assignment } from "../../engine/protocol";
import { assignedToml } from "../../files/toml";
import {
  appliedText,
  ask,
  givenFiles,
  nextStart,
  recipe,
  report,
  setup,
  sideTab,
  staged,
  timeline,
} from "../../state";
import { Button, Icon, Message } from "../../ui";
import { applyText } from "./apply";
import { createCodeView, goToProblem, markProblems, replaceText, showProblem } from "./codeView";
import { editorText, hasUnappliedText, setEditorText } from "./drafts";
import "./editor.css";
import { check, noFindings, type Problem, problemOf, refusal } from "./problems";
import { setScriptNames } from "./scripts";

const checkMilliseconds = 350;
const mostShownLetters = 80;

const hasBegun = computed(() => (timeline.value?.step ?? 0) > 0);
const fault = computed(() => (timeline.value?.failed ? timeline.value.notice : null));

/** The values that were set outside the text. */
function useSets(isShown: boolean): Assignment[] {
  const [sets, setSets] = useState<Assignment[]>([]);
  useEffect(() => {
    if (isShown && setup.peek()) nextStart().then(({ next }) => setSets(next.sets), report);
  }, [isShown, setup.value, staged.value]);
  return sets;
}

function inBrief(set: Assignment): string {
  const toml = assignedToml(set) ?? "unset";
  return `${set.path} = ${toml.length > mostShownLetters ? `${toml.slice(0, mostShownLetters)}…` : toml}`;
}

function learnNames(view: EditorView, text: string): void {
  ask("names", { text }).then((names) => setScriptNames(view, names), report);
}

function ProblemRow({
  problem,
  isError,
  view,
}: {
  problem: Problem;
  isError?: boolean;
  view: EditorView;
}) {
  const { line, message } = problem;
  return (
    <div
      class={isError ? "editor-problem is-error" : "editor-problem"}
      role={isError ? "alert" : "note"}
    >
      <Icon of={isError ? CircleAlert : TriangleAlert} size={16} />
      <p>
        <Message text={message} />
      </p>
      {line !== undefined && (
        <Button onClick={() => goToProblem(view, problem)}>Line {line}</Button>
      )}
    </div>
  );
}

export function Editor() {
  const isShown = sideTab.value === "editor";
  const text = editorText.value;
  const allSets = useSets(isShown);
  const [keepsSets, setKeepsSets] = useState(true);
  const [findings, setFindings] = useState(noFindings);

  const apply = useRef<() => void>(null);
  apply.current = () => {
    applyText(keepsSets).then(
      () => setKeepsSets(true),
      (error: unknown) => setFindings(refusal(error)),
    );
  };
  const holder = useRef<HTMLDivElement>(null);
  const view = useMemo(
    () => createCodeView(text, { onChange: setEditorText, onApply: () => apply.current?.() }),
    [],
  );
  useLayoutEffect(() => {
    holder.current?.append(view.dom);
    learnNames(view, text);
    const stop = editorText.subscribe((now) =>
      queueMicrotask(() => now === editorText.peek() && replaceText(view, now)),
    );
    return () => {
      stop();
      view.destroy();
    };
  }, []);

  useEffect(() => {
    if (!isShown) return;
    const state = { current: true };
    const timer = setTimeout(() => {
      learnNames(view, text);
      void check(text, keepsSets).then((found) => state.current && setFindings(found));
    }, checkMilliseconds);
    return () => {
      state.current = false;
      clearTimeout(timer);
    };
  }, [isShown, text, keepsSets, allSets, givenFiles.value, hasBegun.value]);

  const isChanged = hasUnappliedText.value;
  // A fault's line is one of the text that runs.
  const faultText = isChanged ? null : fault.value;
  const error = useMemo(
    () => findings.error ?? (faultText ? problemOf(faultText) : null),
    [findings, faultText],
  );
  useEffect(() => markProblems(view, error, findings.warnings), [error, findings]);
  useEffect(() => {
    if (isShown && faultText) showProblem(view, problemOf(faultText));
  }, [isShown, faultText]);

  return (
    <div class="editor">
      <div class="editor-bar">
        <p>
          <strong>{recipe.value?.name}</strong>{" "}
          <span class="soft">{isChanged && "not applied yet"}</span>
        </p>
        <Button
          icon={Undo2}
          disabled={!isChanged}
          onClick={() => setEditorText(appliedText.peek())}
        >
          Revert
        </Button>
        <Button
          look="primary"
          icon={Play}
          title="Give this text to the running world, or start again if it must (Ctrl+Enter)"
          shortcut="Control+Enter"
          onClick={() => apply.current?.()}
        >
          Apply
        </Button>
      </div>
      <div ref={holder} class="editor-text" />
      <div class="editor-foot">
        {error && <ProblemRow problem={error} isError view={view} />}
        {findings.warnings.map((warning) => (
          <ProblemRow key={warning.message} problem={warning} view={view} />
        ))}
        {isChanged && findings.needsRestart && (
          <div class="editor-problem" role="note">
            <Icon of={RotateCcw} size={16} />
            <p>Apply will start again: {findings.needsRestart}.</p>
          </div>
        )}
        {allSets.length > 0 && (
          <label class="editor-sets">
            <input
              type="checkbox"
              checked={keepsSets}
              onChange={(event) => setKeepsSets(event.currentTarget.checked)}
            />
            <span>
              Keep the values set outside the text, unless I change them here:{" "}
              <code class="soft">{allSets.map(inBrief).join(", ")}</code>
            </span>
          </label>
        )}
      </div>
    </div>
  );
}
