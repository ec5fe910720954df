import type { Recipe } from "../engine/protocol";
import { assignedToml } from "./toml";

export const fileEndings =
  ".toml,.png,.map,.asc,.hgt,.tif,.tiff,.csv,.tsv,.rle,.cells,.lif,.life,.txt";

export function isPng(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "\x89PNG";
}

/** Whether the recipe holds the file's name as a path, with any folder in front. */
export function namesFile(recipe: Recipe, name: string): boolean {
  const escaped = name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const path = new RegExp(`^(?![ \\t]*#)(.*["'/\\\\])?${escaped}(["']|$)`, "m");
  return [recipe.text, ...recipe.sets.map(assignedToml)].some((text) => path.test(text ?? ""));
}
