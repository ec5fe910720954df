import type { Board, Explanation, Point, SpeciesLook } from "../engine/protocol";
import type { World } from "./camera";

/** Row by row from the top. */
export interface Grid<Cells> {
  width: number;
  height: number;
  cells: Cells;
}

export interface Land extends World {
  hasCells: boolean;
  metersPerUnit: number;
  isMetric: boolean;
  heights: Grid<Float32Array> | null;
  /** The map and the impassable cells. */
  solids: Grid<Uint8Array>[];
}

export interface Obstacles {
  /** x, y, z, radius */
  discs: Float32Array;
  polygons: Point[][];
}

/** One species at one step. See SpeciesFrame. */
export interface Herd extends SpeciesLook {
  alive: number;
  dead: number;
  ids: Uint32Array;
  positions: Float32Array;
  headings: Int8Array;
  boldness: Uint8Array | null;
  tint: Float32Array | null;
}

/** See the protocol's Battle. */
export interface Battle {
  species: Record<"hits" | "misses" | "fallen", Float32Array>[];
  isSample: boolean;
  cover: Grid<Uint8Array> | null;
}

export type Tiles = Omit<Board, "shares"> & { shares: Uint8Array };

export interface Field extends Grid<Float32Array> {
  name: string;
  isPatch: boolean;
  isSight: boolean;
  label: string;
  low: Point;
  high: Point;
}

/** All that the stage draws. A part that has not changed is the same object as before. */
export interface Scene {
  title: string;
  step: number;
  land: Land;
  obstacles: Obstacles;
  herds: Herd[];
  battle: Battle | null;
  /** Only on a board of cells. */
  tiles: Tiles | null;
  field: Field | null;
  /** The value that agents are colored by. */
  tintName: string | null;
  explanation: Explanation | null;
}

/** The row of an agent among rising ids, or -1. */
export function rowOf(ids: Uint32Array, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ids[middle] ?? 0) < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}
