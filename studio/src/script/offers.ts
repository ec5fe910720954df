// The names that may be typed at a place in a script.
import type { Completion } from "@codemirror/autocomplete";
import type { ScriptNames } from "../engine/protocol";

export interface Place {
  /** Of the key that holds the script. */
  path: string;
  script: string;
  /** Of the cursor, within the script. */
  offset: number;
}

export interface Offers {
  /** The start of the name, as far as it has been typed. */
  typed: string;
  options: Completion[];
}

const keywords =
  "and break def elif else False for if in lambda None not or pass return True".split(" ");
const argumentNames = ["within", "nearest", "field_of_view", "voronoi", "key", "default"];

/** The scenario's own names come before the built-in ones. */
function offer(labels: readonly string[], detail = ""): Completion[] {
  return labels.map((label) => ({ label, detail, boost: detail ? 1 : 0 }));
}

/** The keys that follow `prefix` in dotted paths. */
function keysAfter(prefix: string, paths: readonly string[]): string[] {
  return paths.flatMap((path) =>
    path.startsWith(prefix) ? path.slice(prefix.length).split(".", 1) : [],
  );
}

function found(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => match[1] ?? []);
}

function localsOf(script: string): string[] {
  return [
    ...found(script, /^[ \t]*([\p{L}_][\p{L}\p{N}_]*) *=(?!=)/gmu),
    ...found(script, /\b(?:for|def|lambda) +([\p{L}_][\p{L}\p{N}_]*)/gu),
    ...found(script, /\bdef +[^\s(]+\(([^)\n]*)\)/g).flatMap(
      (list) => list.match(/[^\s,]+/g) ?? [],
    ),
  ];
}

function isVector(name: string): boolean {
  return /^(position|heading|velocity|offset|direction|wall_normal|gradient)$/.test(name);
}

/** `owner` is what stands before the last dot: "self.flee". */
function attributes(
  owner: string,
  { path, script }: Place,
  names: ScriptNames,
  metrics: readonly string[],
): Completion[] {
  const [first = "", ...rest] = owner.split(".");
  const own = names.owners.find(({ table }) => path === `${table}.script`);
  const ofMetrics = keysAfter(`${owner}.`, metrics);
  if (/^(metrics|events)\./.test(path) && ofMetrics.length > 0) return offer(ofMetrics, "metric");
  if (isVector(rest.at(-1) ?? "")) return offer(["x", "y", "z"]);
  if (names.patches.includes(owner)) return own ? offer(names.ofPatches) : [];
  const children = found(script, /(\S+) *= *self\.spawn\(/g);
  if (own && (first === "self" || children.includes(first))) {
    const prefix = rest.map((key) => `${key}.`).join("");
    const parameters = offer(keysAfter(prefix, own.ownParameters), "parameter");
    if (rest.length > 0) return parameters;
    return [
      ...offer(own.state, "state"),
      ...offer(names.ofSelf),
      ...parameters.map((one) => ({ ...one, boost: -1 })),
    ];
  }
  if (rest.length > 0) return [];
  return [
    ...offer(
      names.owners.flatMap(({ state }) => state),
      "state",
    ),
    ...offer(names.ofOthers),
  ];
}

function bareNames(
  { path, script }: Place,
  names: ScriptNames,
  metrics: readonly string[],
  isInCall: boolean,
): Completion[] {
  const own = names.owners.find(({ table }) => path === `${table}.script`);
  return [
    ...offer(own?.parameters ?? [], "parameter"),
    ...offer(localsOf(script), "local"),
    ...offer(names.variables, "variable"),
    ...offer(names.patches, "patch"),
    ...offer(/^(metrics|events)\./.test(path) ? keysAfter("", metrics) : [], "metric"),
    ...(own ? [{ label: "self", boost: 2 }] : []),
    ...offer(path.startsWith("patches.") ? ["x", "y"] : []),
    ...offer(names.functions),
    ...offer(isInCall ? argumentNames.map((name) => `${name}=`) : []),
    ...offer(keywords),
  ];
}

/** `metrics` are the names of the run's. null where no name can stand. */
export function offersAt(
  place: Place,
  names: ScriptNames,
  metrics: readonly string[],
): Offers | null {
  const before = place.script.slice(0, place.offset);
  const line = before.slice(before.lastIndexOf("\n") + 1).replaceAll(/(["']).*?\1/g, "0");
  const [, opening, quoted = ""] = /(["'#])(.*)$/.exec(line) ?? [];
  if (opening === "#") return null;
  if (opening) return { typed: quoted, options: offer(names.groups, "species") };

  const chain = /[\p{L}\p{N}_.]*$/u.exec(line.slice(-200))?.[0] ?? "";
  if (/^\.?\d/.test(chain)) return null;
  const dot = chain.lastIndexOf(".");
  const options =
    dot < 0
      ? bareNames(place, names, metrics, /[(,] *[\p{L}_]*$/u.test(line))
      : attributes(chain.slice(0, dot), place, names, metrics);
  const firstOfEach = new Map(options.toReversed().map((option) => [option.label, option]));
  return { typed: chain.slice(dot + 1), options: [...firstOfEach.values()] };
}
