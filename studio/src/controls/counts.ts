// A count's control shows what is in the world, which deaths, births and the mouse have changed.
import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Assignment, Control, Value } from "../engine/protocol";
import { controlsByPath, frame, setup } from "../state";
import { drafts } from "./changes";
import { same, withAssignment } from "./values";

export interface Count {
  /** With the number in the world for its value. */
  control: Control;
  /** How that number comes about, where it is not simply the setting. */
  note: string | null;
  /** The changes that bring the world to what was asked of the control. */
  reach: (asked: Assignment) => Assignment[];
}

const randomDiscs = "obstacles.count";
const placedPaths = ["obstacles.discs", "obstacles.polygons"];

const listOf = (value: Value | undefined) => (Array.isArray(value) ? value : []);

function placedLists(key: "value" | "original"): Value[][] {
  return placedPaths.map((path) => {
    const control = controlsByPath.value.get(path);
    return listOf(control && withAssignment(control, drafts.value.get(path))[key]);
  });
}

/** `obstacles.count` with the placed discs and polygons counted in. Any other control stays. */
export function withPlaced(control: Control): Control {
  const { path, value, original, isFormula } = control;
  if (path !== randomDiscs || isFormula || typeof value !== "number") return control;
  const total = value + placedLists("value").flat().length;
  return {
    ...control,
    value: total,
    toml: String(total),
    original: Number(original) + placedLists("original").flat().length,
  };
}

/** Going down takes the random ones first, and then the last placed. Going up puts those back. */
function useObstacles(control: Control): Count | null {
  const taken = useRef<{ from: Value[][]; left: Value[][] } | null>(null);
  const counted = withPlaced(control);
  if (counted === control) return null;
  const placed = Number(counted.value) - Number(control.value);
  const reach = (asked: Assignment): Assignment[] => {
    let rest = "value" in asked && typeof asked.value === "number" ? asked.value : -1;
    if (!Number.isInteger(rest) || rest < 0) return [asked];
    const present = placedLists("value");
    const from = taken.current && same(taken.current.left, present) ? taken.current.from : present;
    const left = from.map((list) => {
      const kept = list.slice(0, rest);
      rest -= kept.length;
      return kept;
    });
    taken.current = { from, left };
    const lists = placedPaths
      .map((path, index) => ({ path, value: left[index] ?? [] }))
      .filter(({ value }, index) => value.length !== present[index]?.length);
    return lists.length > 0 && rest === control.value
      ? lists
      : [...lists, { path: randomDiscs, value: rest }];
  };
  const note = placed > 0 ? `${placed} placed, ${Number(control.value)} at random` : null;
  return { control: counted, note, reach };
}

function useLiving(control: Control): Count | null {
  const { path, value, isFormula } = control;
  const living = useComputed(() => {
    const species = setup.value?.species ?? [];
    const index = species.findIndex(({ name }) => path === `species.${name}.count`);
    return index < 0 ? undefined : frame.value?.species[index]?.alive;
  }).value;
  if (living === undefined || living === value || drafts.value.has(path)) return null;
  const reach = (asked: Assignment) => [asked];
  if (isFormula) return { control, note: `${living} alive`, reach };
  const note = typeof value === "number" ? `alive; set to ${value}` : "alive";
  return { control: { ...control, value: living }, note, reach };
}

/** null where the setting is what the world holds. */
export function useCount(control: Control): Count | null {
  const [obstacles, living] = [useObstacles(control), useLiving(control)];
  return obstacles ?? living;
}
