// What each tool does at a spot of the stage, whether a pointer or a key brought it there.
import type { AgentName, Change, Point } from "../../engine/protocol";
import { ask, edit, report, selectedAgent, sideTab } from "../../state";
import { between, inside, type View } from "../camera";
import { pick, type Found } from "../picking";
import { shown, view } from "../shown";
import { byAxis, distance, length, moved, pointAt, scaled, type Spot } from "../vector";
import {
  brush,
  corners,
  cornersOrigin,
  cornerSpots,
  draggingAgent,
  hasCells,
  speciesToAdd,
  type Tool,
} from "./choice";
import { paintFrom } from "./painting";
import { Queue } from "./queue";

export interface Stroke {
  move(to: Spot): void;
  end(): void;
}

export const queue = new Queue(async (order) => {
  try {
    await ("held" in order ? ask("hold", order) : edit(order.change));
  } catch (error) {
    if ("change" in order && !order.quiet) report(error);
  }
});

export function agentAt(spot: Spot, slack: number): Found | null {
  const [styled, now] = [shown.peek(), view.peek()];
  return styled && now && pick(styled.scene.herds, now, spot, slack);
}

export function select(agent: AgentName | null): void {
  selectedAgent.value = agent;
  if (agent) sideTab.value = "agent";
}

/** The agent stays under the pointer and faces the way that it is led, wherever there is room. */
export function dragAgent({ agent, position: start }: Found): Stroke {
  let behind = start;
  draggingAgent.value = true;
  return {
    move(to) {
      const now = view.peek();
      if (!now) return;
      const position = inside(now.world, now.pointAt(to, start));
      queue.push({ held: { agent, position } });
      const way = between(now.world, behind, position);
      if (length(way) * now.scale < 8) return;
      behind = position;
      const heading = scaled(way, 1 / length(way));
      queue.push({ change: { kind: "move", agent, position, heading }, quiet: true });
    },
    end() {
      queue.push({ held: null });
      draggingAgent.value = false;
    },
  };
}

/** The center of the nearest sphere that the brush is seen to touch. */
function sphereAt(now: View, spot: Spot): Point | undefined {
  const discs = shown.peek()?.scene.obstacles.discs ?? [];
  let nearest: { center: Point; scale: number } | undefined;
  for (let row = 0; 4 * row < discs.length; ++row) {
    const center = pointAt(discs, row, 4);
    const seen = now.see(center);
    const touches = distance(seen, spot) < (discs[4 * row + 3] ?? 0) * seen.scale + brush.peek();
    if (touches && seen.scale > (nearest?.scale ?? 0)) nearest = { center, scale: seen.scale };
  }
  return nearest?.center;
}

type Brush = Exclude<Tool, "inspect" | "polygon">;

/** In 3-D a brush acts at the depth of what it removes, and else at the camera's target. */
function depthFor(kind: Brush, now: View, spot: Spot): Point {
  if (now.world.dimensions === 2 || kind === "add" || kind === "draw") return now.camera.target;
  const found = kind === "remove" ? agentAt(spot, brush.peek())?.position : sphereAt(now, spot);
  return found ?? now.camera.target;
}

function sprayAround(now: View, center: Point, radius: number): Point[] {
  const count = Math.ceil(brush.peek() / 12);
  const places: Point[] = [];
  const part = () => 2 * Math.random() - 1;
  while (places.length < count) {
    const way: Point = [part(), part(), now.world.dimensions === 3 ? part() : 0];
    if (length(way) <= 1) places.push(moved(center, way, radius));
  }
  return places.filter((place) => now.shows(place)).map((place) => inside(now.world, place));
}

/** To a tenth of a pixel or finer, since an obstacle's numbers are read in boxes and files. */
function rounded(units: number, now: View): number {
  return Number(units.toFixed(Math.max(Math.ceil(Math.log10(10 * now.scale)), 0)));
}

function changeAt(kind: Brush, now: View, spot: Spot, isFirst: boolean): Change | null {
  const through = depthFor(kind, now, spot);
  const under = now.pointAt(spot, through);
  const radius = brush.peek() / now.see(through).scale;
  const position = inside(now.world, under);
  // A brush that reaches over a wall still acts there.
  const isAway = now.world.wraps || length(between(now.world, under, position)) > radius;
  if (!now.shows(under) && isAway) return null;

  if (kind === "remove") return { kind: "removeNear", position, radius };
  if (kind === "erase") return { kind: "eraseObstacles", position, radius };
  if (kind === "draw") {
    const center = byAxis((axis) => rounded(position[axis], now));
    return { kind: "addDiscs", centers: [center], radius: rounded(radius, now) };
  }
  const species = speciesToAdd.peek();
  const positions = isFirst ? [position] : sprayAround(now, under, radius);
  return species && positions.length > 0 ? { kind: "add", species, positions } : null;
}

const sprayMilliseconds = 80;

/** Stamps at once, and then at even steps along the way, however fast the pointer moves. */
export function brushFrom(kind: Brush, start: Spot): Stroke {
  if (hasCells.peek())
    return paintFrom(kind === "add" ? (speciesToAdd.peek() ?? null) : null, start, queue);
  const stamp = (spot: Spot, isFirst = false) => {
    const now = view.peek();
    const change = now && changeAt(kind, now, spot, isFirst);
    if (change) queue.push({ change, quiet: kind === "add" && !isFirst });
  };
  let last = start;
  let timer: number | undefined;
  stamp(start, true);
  return {
    move(to) {
      const gap = Math.max(brush.peek() * (kind === "draw" ? 0.5 : 0.8), 3);
      while (distance(last, to) >= gap) {
        const share = gap / distance(last, to);
        last = { x: last.x + (to.x - last.x) * share, y: last.y + (to.y - last.y) * share };
        stamp(last);
        // A spray goes on while it is held still.
        if (kind === "add") timer ??= window.setInterval(() => stamp(last), sprayMilliseconds);
      }
    },
    end: () => clearInterval(timer),
  };
}

/** Adds a corner to the polygon, or ends it if the spot is on its first or its last corner. */
export function addCorner(spot: Spot, slack: number): void {
  const now = view.peek();
  if (!now) return;
  const before = corners.peek();
  const spots = cornerSpots(now);
  if ([spots[0], spots.at(-1)].some((end) => end && distance(end, spot) < slack)) {
    if (before.length < 3) return;
    queue.push({ change: { kind: "addPolygon", corners: before } });
    corners.value = [];
    return;
  }
  // A corner may lie past an edge, which leaves no gap along it.
  if (before.length === 0) cornersOrigin.value = now.camera.target;
  const origin = cornersOrigin.peek();
  const corner = moved(origin, moved(now.pointAt(spot), now.pointAt(now.see(origin)), -1));
  corners.value = [...before, byAxis((axis) => rounded(corner[axis], now))];
}
