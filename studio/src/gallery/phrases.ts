// Finds the command-line phrases in a scenario's `about`, so that the page can offer them as buttons.
import { pathInWords } from "../controls/labels";
import type { Assignment } from "../engine/protocol";

export interface Suggestion {
  label: string;
  sets: Assignment[];
  /** Whether it builds on the suggestion before it, whose sets it then holds too: "add --set ...". */
  adds: boolean;
  layer?: string;
  tint?: string;
}

export type Phrase = string | Suggestion;

/** Punctuation at the end of a bare word belongs to the sentence. */
const word = String.raw`\S*[^\s.,;:!?)\x60]`;
const flag = String.raw`--set\s+(?:'[^'=]+=[^']*'|[^\s=]+=${word})|--(?:seed|steps)\s+\d+`;
const render = String.raw`throng render \S+ --(layer|color-by) (\S+) --out ${word}`;
const suggestion = new RegExp(
  String.raw`\x60?(?:(?:${flag})(?:\s+(?:${flag}))*|${render})\x60?`,
  "g",
);

export function phrasesOf(about: string): Phrase[] {
  const phrases: Phrase[] = [];
  let end = 0;
  for (const match of about.matchAll(suggestion)) {
    const before = about.slice(end, match.index);
    const phrase = read(match, /\badd\s+$/i.test(before));
    const premise = phrases.findLast((one) => typeof one !== "string");
    if (typeof phrase !== "string" && phrase.adds && premise) phrase.sets.unshift(...premise.sets);
    phrases.push(plain(before), phrase);
    end = match.index + match[0].length;
  }
  return [...phrases, plain(about.slice(end))];
}

function plain(text: string): string {
  return text.replaceAll("--seed ", "the scenario's own seed ").replaceAll("`", "");
}

function read([whole, drawing, name]: RegExpMatchArray, adds: boolean): Phrase {
  if (drawing && name) {
    return drawing === "layer"
      ? { label: `the layer ${name}`, sets: [], adds, layer: name }
      : { label: `colors by ${name}`, sets: [], adds, tint: name };
  }
  const sets = [...whole.matchAll(new RegExp(flag, "g"))].map(([text]) => assignmentOf(text));
  const label = sets.map(({ path, toml }) => `${pathInWords(path)} = ${toml}`).join(", ");
  const isPlaceholder = sets.some(({ toml }) => /^[A-Z]+$/.test(toml));
  return isPlaceholder ? label : { label, sets, adds };
}

function assignmentOf(text: string): { path: string; toml: string } {
  const [, name = "", rest = ""] = /^--(\w+)\s+'?([^']*)/.exec(text) ?? [];
  if (name !== "set") return { path: name, toml: rest };
  const equals = rest.indexOf("=");
  return { path: rest.slice(0, equals), toml: rest.slice(equals + 1) };
}
