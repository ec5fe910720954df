import type { Recipe } from "../engine/protocol";
import { assignedToml } from "./toml";

export const fileEndings =
  ".toml,.py,.png,.map,.asc,.hgt,.tif,.tiff,.csv,.tsv,.npy,.npz,.h5,.hdf5,.json,.rle,.cells,.lif,.life,.txt";

export function isPng(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "\x89PNG";
}

/** Whether the recipe holds the file's name as a path, with any folder in front. */
export function namesFile(recipe: Recipe, name: string): boolean {
  const escaped = name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const path = new RegExp(`^(?![ \\t]*#)(.*["'/\\\\])?${escaped}(["']|$)`, "m");
  return [recipe.text, ...recipe.sets.map(assignedToml)].some((text) => path.test(text ?? ""));
}

/** The same, or whether a file that it includes does. `files` are those at hand, by name. */
export function usesFile(
  recipe: Recipe,
  name: string,
  files: ReadonlyMap<string, Uint8Array>,
): boolean {
  const included = [...files]
    .filter(([other]) => /\.toml(\.txt)?$/i.test(other) && namesFile(recipe, other))
    .map(([other, bytes]) => ({ name: other, text: new TextDecoder().decode(bytes), sets: [] }));
  return [recipe, ...included].some((one) => namesFile(one, name));
}

/** The names of those `files` that any of the recipes uses. */
export function filesUsed(recipes: Recipe[], files: ReadonlyMap<string, Uint8Array>): string[] {
  return [...files.keys()].filter((name) => recipes.some((one) => usesFile(one, name, files)));
}
