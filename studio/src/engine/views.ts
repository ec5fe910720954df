// What an engine shows of a run. Its side is src/throng/studio/views/.

import type { AgentName, Point, Span, Timeline, Value } from "./protocol";

export type Kind =
  | "number"
  | "count"
  | "flag"
  | "choice"
  | "text"
  | "texts"
  | "species"
  | "numbers"
  | "path"
  | "paths"
  | "any";

export interface Declaration {
  name: string;
  kind: Kind;
  unit: string;
  help: string;
  /** In words: "a number from 0 to 1". */
  takes: string;
  /** null for no limit. */
  low: number | null;
  high: number | null;
  excludesLow: boolean;
  allowsAll: boolean;
  choices: string[];
  default: Value;
  whenUnset: string;
  /** False if a change needs a restart. */
  live: boolean;
}

export interface Control extends Declaration {
  path: string;
  /** As used. A number that depends on mood or differs by agent is a table of its parts. */
  value: Value;
  /** The same as TOML, or the formula that gives it. */
  toml: string;
  isFormula: boolean;
  /** As the recipe's text alone gives it. */
  original: Value;
  /** A part's path is the control's, a dot and the part's name. */
  parts: Declaration[];
}

export interface ControlGroup {
  /** "" for the top level, "species.fish.school". */
  path: string;
  help: string;
  controls: Control[];
}

/** One of `[studio.compare.NAME]`, with its defaults filled in. */
export interface Comparison {
  name: string;
  title: string;
  path: string;
  values: Value[];
  metric: string;
  seeds: number;
  steps: number;
}

export type Figure = "fish" | "marker" | "bird";

export interface SpeciesLook {
  name: string;
  /** 0xRRGGBB */
  color: number;
  figure: Figure;
  /** World units. */
  bodyLength: number;
  /** World units; 0 without a body. */
  radius: number;
}

/** Stretched over the world, row by row from the top. */
export interface Bitmap {
  width: number;
  height: number;
  /** u8, 1 for solid. */
  solid: Span;
}

/** Row by row from the top. */
export interface Raster {
  width: number;
  height: number;
  /** f32, NaN where there is no data. */
  values: Span;
}

/** What never changes during a run. Large rasters are thinned for drawing. */
export interface Ground {
  dimensions: 2 | 3;
  size: Point;
  wraps: boolean;
  round: boolean;
  /** Whether the species hold cells of a board, and have no agents. */
  hasCells: boolean;
  metersPerUnit: number;
  /** Whether lengths are to be shown in meters. */
  isMetric: boolean;
  map: Bitmap | null;
  /** Meters. */
  heights: Raster | null;
  /** At the start; see Frame.steep. */
  impassable: Bitmap | null;
}

/** What an edit, an event or a seek may change. */
export interface Setup {
  /** Differs whenever the rest does, also between runs. */
  version: number;
  title: string;
  about: string;
  model: string;
  /** Decimal digits. */
  seed: string;
  species: SpeciesLook[];
  /** All discs, random ones too: x, y, z, radius as f32. */
  discs: Span;
  polygons: Point[][];
  groups: ControlGroup[];
  /** The full paths of `[studio] controls`, or else a sensible few. */
  mainControls: string[];
  /** `[studio] plots`, or else a sensible few. */
  mainPlots: string[];
  /** `[studio] color_by` and `layer`. */
  mainTint: string | null;
  mainLayer: string | null;
  /** The path of `[studio] film`. */
  film: string | null;
  /** The full paths that `[fit]` names. */
  fitControls: string[];
  comparisons: Comparison[];
  metricNames: string[];
  layerNames: string[];
  /** The layers whose cells each hold a value of their own. */
  patchNames: string[];
  diagramNames: string[];
  /** Whether this model takes obstacles. */
  takesObstacles: boolean;
}

// Frames

export interface SpeciesFrame {
  alive: number;
  dead: number;
  /** u32, rising. Fewer than `alive` if the page asked for fewer agents: a steady sample. */
  ids: Span;
  /** f32, agents × dimensions, world units. */
  positions: Span;
  /** i8, agents × dimensions, 127 for 1. */
  headings: Span;
  /** u8, from 0 (timid) to 255 (bold); null without morale. */
  boldness: Span | null;
  /** The names of the values that differ by agent. */
  ownValues: string[];
  /** f32: the one that the page asked for, if this species has it. */
  tint: Span | null;
}

/** The watched part of a board. Columns and rows past the board's last go on with its first. */
export interface Board {
  /** Cells along a side of a tile. Tiles are counted from the lower left. */
  side: number;
  firstColumn: number;
  firstRow: number;
  columns: number;
  rows: number;
  /** u8, rows from the bottom × columns × 2: each species' share of the tile, 255 for all. */
  shares: Span;
}

/** Fire, and what it leaves. */
export interface Battle {
  /** In the order of Setup.species. */
  species: {
    /** f32: x, y, z of each shooter in the last step, and then of each target, the shortest way. */
    hits: Span;
    misses: Span;
    /** f32, dead × dimensions; a sample of very many. */
    fallen: Span;
  }[];
  /** Whether there were more shots than these. */
  isSample: boolean;
  /** Stretched over the world. `shares` is u8, row by row from the top, with 255 for full cover. */
  cover: { width: number; height: number; shares: Span } | null;
}

export interface Layer {
  name: string;
  title: string;
  unit: string;
  /** It is 1 where a side can see, and else 0. */
  isSight: boolean;
  raster: Raster;
  /** The corners of the box that the raster covers. It may reach past the world. */
  low: Point;
  high: Point;
}

export interface Chart {
  title: string;
  x: { label: string; low: number; high: number };
  y: { label: string; low: number; high: number };
  marks: {
    style: "area" | "line" | "dashed_line" | "dots" | "pale_dots";
    label: string;
    color: number;
    paths: [number, number][][];
  }[];
}

/** See src/throng/simulation/explanation.h. */
export interface Explanation {
  agent: AgentName;
  position: Point;
  heading: Point;
  wish: Point;
  pulls: {
    rule: string;
    vector: Point;
    zones: { label: string; radius: number; fieldOfView: number }[];
    neighbors: (AgentName & { offset: Point })[];
    neighborCount: number;
  }[];
  /** One with the unit "flag" is a statement: "dies in the next step". */
  facts: { label: string; value: number; unit: string }[];
  /** A line's value is that in the next step, and empty if the agent does not get there. */
  scripts: { name: string; lines: { text: string; value: string }[] }[];
  /** For each chart of the diagram, the agent's path since it was chosen, oldest first. */
  morale: { diagram: string; paths: [step: number, x: number, y: number][][] } | null;
}

/** The rows after those that the page has been sent. A long run's rows are thinned. */
export interface MetricRows {
  /** How many of the earlier rows still hold. */
  keep: number;
  /** f64 */
  steps: Span;
  /** f64, rows × metricNames; NaN where undefined. */
  values: Span;
}

export interface Frame {
  timeline: Timeline;
  /** Only if it has changed since it was last sent. */
  setup: Setup | null;
  /** Only if the ground that is impassable has changed, as it does with `terrain.max_slope`. */
  steep: { impassable: Bitmap | null } | null;
  /** In the order of Setup.species. */
  species: SpeciesFrame[];
  /** null where nobody shoots or has fallen. */
  battle: Battle | null;
  board: Board | null;
  layer: Layer | null;
  /** null too once that agent is gone. */
  explanation: Explanation | null;
  metrics: MetricRows;
  /** Metrics at the present step, if that has no row; null where undefined. Costly ones may lack. */
  readings: Partial<Record<string, number | null>>;
}

/** What frames are to hold. */
export interface Watch {
  layer: string | null;
  /** Is always among the agents sent. */
  agent: AgentName | null;
  tint: string | null;
  maxAgents: number;
  /** The part of a board that is in sight; null for all. It may reach past the edges. */
  window?: { low: Point; high: Point } | null;
}
