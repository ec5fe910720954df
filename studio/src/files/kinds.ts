import type { Recipe } from "../engine/protocol";
import { assignedToml } from "./toml";

export type FileKind = "scenario" | "edits" | "map" | "terrain" | "start" | "pattern";

export const fileEndings =
  ".toml,.png,.map,.asc,.hgt,.tif,.tiff,.csv,.tsv,.rle,.cells,.lif,.life,.txt";

function opensWith(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

export function isPng(bytes: Uint8Array): boolean {
  return opensWith(bytes, "\x89PNG\r\n\x1a\n");
}

export function kindOfPicture(bytes: Uint8Array): FileKind | null {
  if (isPng(bytes)) return "map";
  const isTiff = ["II*\0", "MM\0*", "II+\0", "MM\0+"].some((start) => opensWith(bytes, start));
  return isTiff ? "terrain" : null;
}

const kindsByEnding = new Map<string, FileKind>([
  ["toml", "scenario"],
  ["png", "map"],
  ["map", "map"],
  ["asc", "terrain"],
  ["hgt", "terrain"],
  ["tif", "terrain"],
  ["tiff", "terrain"],
  ["csv", "start"],
  ["tsv", "start"],
  ["rle", "pattern"],
  ["cells", "pattern"],
  ["lif", "pattern"],
  ["life", "pattern"],
]);

/** By the name's ending, and by the text's opening where that leaves a choice. */
export function kindOfText(name: string, opening: string): FileKind | null {
  // Notepad adds ".txt" to any name.
  const ending = /\.(\w+)$/.exec(name.toLowerCase().replace(/\.txt$/, ""))?.[1] ?? "";
  const kind = kindsByEnding.get(ending);
  const isPlain = /\.txt$|^[^.]*$/i.test(name);
  if (kind ? kind !== "scenario" : !isPlain) return kind ?? null;

  const isEmptyLog = /^\s*format\s*=\s*\d+\s*$/.test(opening.replace(/#.*/g, ""));
  if (isEmptyLog || /^[ \t]*\[\[ *edit *\]\]/m.test(opening)) return "edits";
  if (kind || /^[ \t]*(\[(world|species)\b|model *=)/m.test(opening)) return "scenario";
  if (/^[ \t]*type\s+octile/im.test(opening)) return "map";
  if (/^[ \t]*ncols\b/im.test(opening)) return "terrain";
  if (/^[ \t]*(x *= *\d+ *, *y *=|#Life 1\.0|!Name)/im.test(opening)) return "pattern";
  return /\bx\b.*\by\b|\by\b.*\bx\b/i.test(opening) ? "start" : null;
}

/** Whether the recipe holds the file's name as a path, with any folder in front. */
export function namesFile(recipe: Recipe, name: string): boolean {
  const escaped = name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const path = new RegExp(`^(?![ \\t]*#)(.*["'/\\\\])?${escaped}(["']|$)`, "m");
  return [recipe.text, ...recipe.sets.map(assignedToml)].some((text) => path.test(text ?? ""));
}
