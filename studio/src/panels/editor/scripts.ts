// What the editor does within the strings that hold scripts: colors, completion and indentation.
import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { indentService, indentUnit } from "@codemirror/language";
import { type EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { ScriptNames } from "../../engine/protocol";
import { colorsOf } from "../../script/colors";
import { offersAt } from "../../script/offers";
import { type ScriptSpan, scriptSpans } from "../../script/spans";
import { setup } from "../../state";

/** Longer ones would slow the typing, and stay in one color. */
const mostColoredLetters = 50_000;
const indentation = 4;

const newNames = StateEffect.define<ScriptNames>();

const scripts = StateField.define<{ names: ScriptNames | null; spans: ScriptSpan[] }>({
  create: () => ({ names: null, spans: [] }),
  update(before, { effects, docChanged, newDoc }) {
    const names = effects.find((effect) => effect.is(newNames))?.value ?? before.names;
    if (!docChanged && names === before.names) return before;
    return { names, spans: scriptSpans(newDoc.toString(), names?.paths ?? []) };
  },
});

export function setScriptNames(view: EditorView, names: ScriptNames): void {
  view.dispatch({ effects: newNames.of(names) });
}

function spanAt(state: EditorState, at: number): ScriptSpan | undefined {
  return state.field(scripts).spans.find(({ from, to }) => from <= at && at <= to);
}

/** They cover the whole script, since they lie within the color of a TOML string. */
const colors = EditorView.decorations.compute([scripts], (state) => {
  const marks = state.field(scripts).spans.flatMap(({ from, to }) => {
    if (to === from || to - from > mostColoredLetters) return [];
    const words = colorsOf(state.sliceDoc(from, to)).map((word) =>
      Decoration.mark({ class: word.className }).range(from + word.from, from + word.to),
    );
    return [Decoration.mark({ class: "script-text", inclusive: true }).range(from, to), ...words];
  });
  return Decoration.set(marks, true);
});

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { names } = state.field(scripts);
  const span = spanAt(state, pos);
  if (!names || !span) return null;
  const place = {
    path: span.path,
    script: state.sliceDoc(span.from, span.to),
    offset: pos - span.from,
  };
  const offers = offersAt(place, names, setup.peek()?.metricNames ?? []);
  if (!offers) return null;
  const isBegun =
    offers.typed !== "" || (place.offset > 0 && /[."']/.test(state.sliceDoc(pos - 1, pos)));
  // After a whole name, Enter must begin a new line.
  const isWhole = offers.options.some(({ label }) => label === offers.typed);
  return explicit || (isBegun && !isWhole)
    ? { from: pos - offers.typed.length, options: offers.options }
    : null;
}

/** A line after a colon lies deeper. */
const indenting = indentService.of((context, at) => {
  if (!spanAt(context.state, at)) return undefined;
  const opensBlock = /^[^#]*:\s*(#.*)?$/.test(context.lineAt(at, -1).text);
  return context.lineIndent(at, -1) + (opensBlock ? indentation : 0);
});

export const scriptSupport: Extension = [
  scripts,
  Prec.highest(colors),
  autocompletion({ override: [complete], icons: false }),
  indentUnit.of(" ".repeat(indentation)),
  indenting,
];
