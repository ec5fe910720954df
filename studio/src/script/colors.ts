// A script's words by kind. Its syntax is Python's.
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { parser } from "@lezer/python";
import "./colors.css";

const classes = tagHighlighter([
  { tag: tags.comment, class: "script-comment" },
  { tag: tags.string, class: "script-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "script-number" },
  { tag: tags.keyword, class: "script-keyword" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    class: "script-function",
  },
]);

export interface Colored {
  from: number;
  to: number;
  className: string;
}

/** In the order of the text. */
export function colorsOf(script: string): Colored[] {
  const found: Colored[] = [];
  highlightTree(parser.parse(script), classes, (from, to, className) =>
    found.push({ from, to, className }),
  );
  return found;
}
