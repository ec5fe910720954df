import type { Assignment, Value } from "../engine/protocol";

function quote(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}

/** A value as it is written after "=". A table leaves out its unset keys. */
export function toToml(value: Exclude<Value, null>): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "boolean") return String(value);
  // TOML's whole numbers end at 2^63, and JavaScript writes digits up to 10^21.
  if (typeof value === "number")
    return Math.abs(value) < 2 ** 53 ? String(value) : value.toExponential();
  if (Array.isArray(value))
    return `[${value.flatMap((item) => (item === null ? [] : toToml(item))).join(", ")}]`;
  const entries = Object.entries(value).flatMap(([key, item]) =>
    item === null ? [] : `${/^[\w-]+$/.test(key) ? key : quote(key)} = ${toToml(item)}`,
  );
  return `{ ${entries.join(", ")} }`;
}

/** The last value that `sets` give to a path, as TOML. */
export function tomlAt(sets: readonly Assignment[], wanted: string): string | null {
  const found = sets.findLast(({ path }) => path === wanted);
  return found ? assignedToml(found) : null;
}

/** What follows the "=", or null if the assignment unsets its path. */
export function assignedToml(assignment: Assignment): string | null {
  if ("toml" in assignment) return assignment.toml;
  return assignment.value === null ? null : toToml(assignment.value);
}
