// The tool in hand.
import { computed, signal } from "@preact/signals";
import type { Point } from "../../engine/protocol";
import { ground, setup } from "../../state";
import type { View } from "../camera";
import { pick } from "../picking";
import { shown, view } from "../shown";
import { clamp, moved, type Spot } from "../vector";

export type Tool = "inspect" | "add" | "remove" | "draw" | "polygon" | "erase";

/** Why this scenario cannot take a tool, or null. */
export function whyNot(wanted: Tool): string | null {
  if (wanted === "inspect" || wanted === "add" || wanted === "remove") return null;
  if (!setup.value?.takesObstacles) return "This model has no obstacles";
  return wanted === "polygon" && ground.value?.dimensions === 3 ? "Polygons are for 2-D" : null;
}

export const tool = signal<Tool>("inspect");

/** Of the polygon that is being drawn. They run on past a wrapped edge. */
export const corners = signal<Point[]>([]);
/** The camera's target at the first corner. All are seen from there, so none wraps by itself. */
export const cornersOrigin = signal<Point>([0, 0, 0]);

export function cornerSpots(now: View): Spot[] {
  const origin = cornersOrigin.peek();
  const shift = moved(now.offsetOf(origin), origin, -1);
  return corners.peek().map((corner) => now.seeOffset(moved(corner, shift)));
}

export function take(wanted: Tool): void {
  if (whyNot(wanted)) return;
  tool.value = wanted;
  corners.value = [];
}

/** The radius, in pixels. */
export const brush = signal(18);

/** On a board: the side of a square, in cells. */
export const cellBrush = signal(1);
export const hasCells = computed(() => ground.value?.hasCells ?? false);

export const brushInHand = computed(() =>
  hasCells.value
    ? { size: cellBrush, limits: { min: 1, max: 32 }, notch: 1 }
    : { size: brush, limits: { min: 4, max: 80 }, notch: 2 },
);

export function resizeBrush(notches: number): void {
  const { size, limits, notch } = brushInHand.peek();
  size.value = clamp(size.peek() + notches * notch, limits.min, limits.max);
}

export const chosenSpecies = signal<string | null>(null);

export const speciesToAdd = computed(() => {
  const names = setup.value?.species.map(({ name }) => name) ?? [];
  return names.find((name) => name === chosenSpecies.value) ?? names[0];
});

/** Where the pointer is. The keyboard acts in the middle. */
export const cursor = signal<Spot | "middle" | null>(null);
export const draggingAgent = signal(false);

/** Among more agents, a search at every frame would slow the page. */
const mostToHover = 20_000;

/** The agent that a click would select. */
export const hovered = computed(() => {
  const spot = cursor.value;
  if (tool.value !== "inspect" || !spot || spot === "middle" || draggingAgent.value) return null;
  const herds = shown.value?.scene.herds ?? [];
  const count = herds.reduce((sum, { ids }) => sum + ids.length, 0);
  return view.value && count <= mostToHover ? pick(herds, view.value, spot, 8) : null;
});
