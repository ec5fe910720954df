// What the page and an engine say to each other, over a WebSocket or to a worker. The engine's side
// is src/throng/studio/. The protocol is internal: a page and its engine are always built together.
//
// A message is binary and little-endian: the u32 length of a UTF-8 JSON header, the header, zeros up
// to a multiple of 8, and then the body. The header points into the body with Spans.
//
// The page sends {id, type, ...}. Each request gets one answer, {id, result} or {id, error}, and the
// engine sends nothing unasked. `frame` and `trial` are answered late, and all others in order.
// During a seek, a request about the present step (`edit`, `revise`, `hold`, `step`, `save`, `hash`)
// waits for its end, and so do all after it.

import type { FilmRequests } from "./film";
import type { Chart, Frame, Ground, Setup, Watch } from "./views";

export type * from "./views";

/** `count` items at `offset` bytes into the body; the offset is a multiple of 8. */
export interface Span {
  offset: number;
  count: number;
}

export interface Failure {
  message: string;
  /** Of the scenario's text, from 1, where the message names one. */
  line?: number;
  /** The name of a file that the scenario needs and the engine has not been given. */
  missingFile?: string;
}

export type Point = [x: number, y: number, z: number];

/** A TOML value; null is "unset". Whole numbers beyond 2^53, such as seeds, travel as `toml` text. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

/** `path` is any that --set takes. `toml` is what may follow its "=". */
export type Assignment = { path: string; value: Value } | { path: string; toml: string };

// Scenarios

export interface GalleryEntry {
  name: string;
  title: string;
  about: string;
  model: string;
  text: string;
}

/** All that a start needs, besides the files that it names. */
export interface Recipe {
  /** Opens the messages: "reef.toml". */
  name: string;
  text: string;
  sets: Assignment[];
  /** On a board, before the first step. No species erases. */
  painted?: { species: string | null; rows: [x: number, y: number, length: number][] }[];
}

/** All that brings a run back with its timeline, besides the files. The shelf stores it. */
export interface RunRecord {
  start: Recipe;
  /** The last text that was applied while it ran. */
  revised: Recipe | null;
  /** The whole log, future edits too. */
  edits: string;
  /** The indices of the edits that are not the user's, such as to go on past a `stop`. */
  byStudio: number[];
  /** How many of the edits came before `revised`. */
  beforeRevision: number;
  /** It repeats a log that was opened, or a run outside the page, and has not been changed. */
  isReplay: boolean;
  step: number;
  reached: number;
}

export interface Opened {
  ground: Ground;
  setup: Setup;
  /** What the scenario allows but probably does not mean. */
  warnings: string[];
}

/** What a new text of the open scenario comes to. */
export interface Revision {
  /** The values that stay on top of it. */
  sets: Assignment[];
  warnings: string[];
  /** Why the running world cannot take it, if so. Nothing has changed then. */
  needsRestart: string | null;
  /** If it has acted. */
  setup: Setup | null;
}

/** What the scripts of a scenario can name. */
export interface ScriptNames {
  /** Of the keys that hold a script or an expression. A * stands for a name of the user's. */
  paths: string[];
  functions: string[];
  ofSelf: string[];
  ofOthers: string[];
  ofPatches: string[];
  variables: string[];
  patches: string[];
  /** The species, and the names for several. */
  groups: string[];
  owners: {
    /** "species.fish", "rules.hunger" */
    table: string;
    state: string[];
    /** What may follow "self.": "flee.weight". */
    ownParameters: string[];
    /** A rule's own, which are bare names. */
    parameters: string[];
  }[];
}

// Edits

export interface AgentName {
  species: string;
  id: number;
}

export type Change =
  | { kind: "set"; values: Assignment[] }
  /** Places that are not free are left out; it fails only if none is. */
  | { kind: "add"; species: string; positions: Point[] }
  /** A place that is not free leaves the agent where it is. */
  | { kind: "move"; agent: AgentName; position: Point; heading?: Point }
  /** Those that are gone already are left out. */
  | { kind: "remove"; agents: AgentName[] }
  /** Every agent within `radius`. */
  | { kind: "removeNear"; position: Point; radius: number }
  /** On a board: squares of `brush` cells a side, up to 32. No species erases. */
  | { kind: "paint"; species: string | null; centers: Point[]; brush: number }
  | { kind: "addDiscs"; centers: Point[]; radius: number }
  | { kind: "addPolygon"; corners: Point[] }
  /** Every disc and polygon within `radius`, random discs too. */
  | { kind: "eraseObstacles"; position: Point; radius: number };

/** The most `centers` of one "paint". */
export const mostStamps = 256;

// Play

export interface Timeline {
  step: number;
  /** The farthest step that has been reached. Going on from an earlier one replays the edits. */
  reached: number;
  /** The scenario's last step. Play pauses there once, and goes on if asked again. */
  lastStep: number;
  playing: boolean;
  /** It repeats a run that goes on outside the page, and can neither pass nor change that. */
  follows: boolean;
  /** The step that a seek is on its way to. */
  seeking: number | null;
  /** Why play paused by itself. */
  notice: string | null;
  /** The notice tells of a step that could not be taken, as for a script's fault. */
  failed: boolean;
  /** Measured over the last second of play. */
  stepsPerSecond: number;
  /** Rises with every edit. */
  editCount: number;
  /** Thinned where there are many. */
  editSteps: number[];
  events: { name: string; step: number | null }[];
}

export interface Pace {
  /** null for as fast as the engine can. */
  stepsPerSecond: number | null;
  /** During play, frames come only at multiples of this step. */
  drawEvery: number;
}

type Nothing = Record<string, never>;

export type FileKind =
  "scenario" | "edits" | "map" | "terrain" | "start" | "pattern" | "rules" | "script";

/** For each type of request, its fields and its result. */
export interface Requests extends FilmRequests {
  hello: [
    Nothing,
    {
      version: string;
      engine: "native" | "wasm";
      simd: string;
      threads: number;
      gallery: GalleryEntry[];
    },
  ];
  /**
   * Keeps a file in memory, for scenarios that name it with any folder in front. `image` holds the
   * RGBA pixels of a PNG, for an engine that cannot decode one. Without `bytes` it is forgotten.
   */
  file: [
    { name: string; bytes?: Span; image?: { width: number; height: number; pixels: Span } },
    Nothing,
  ];
  /** A file's bytes as text, in whichever encoding it was saved. */
  decode: [{ name: string; bytes: Span }, { text: string }];
  /** What a dropped file is, if anything, and whether it is a table with the column `species`. */
  identify: [{ name: string; bytes: Span }, { kind: FileKind | null; namesSpecies: boolean }];
  /** Whether the outcomes differ between the groups, by the test of reports; null if too few tell. */
  effect: [{ groups: number[][] }, { isClear: boolean | null }];
  /** Finds what `open` would refuse, and leaves the run alone. */
  check: [Recipe, { warnings: string[] }];
  /** Starts paused at step 0, with a log of edits to replay if liked. A failure keeps the old run. */
  open: [Recipe & { edits?: string }, Opened];
  record: [Nothing, RunRecord];
  /** As `open`, and then heads for the record's step. Snapshots that still hold are used. */
  restore: [RunRecord, Opened];
  /** The recipe as one file. */
  write: [Recipe, { text: string }];
  /**
   * Gives the running world a new text, by one edit; the recipe then has that text. `keepsSets` keeps
   * the values on top, but for those that the text changes. A `dry` one only tells what would happen,
   * and fails where `check` would. If a restart is needed, `pending` counts among the values on top.
   */
  revise: [{ text: string; keepsSets: boolean; dry: boolean; pending: Assignment[] }, Revision];
  /** Those of the open scenario, if the text cannot be read. */
  names: [{ text: string }, ScriptNames];
  /**
   * The latest text with the values that the user has set up to the present step. It leaves out the
   * doings of events, and so many `handEdits`: those of agents, and of cells after step 0.
   */
  recipe: [Nothing, Recipe & { handEdits: number }];
  /** Acts at once, and drops what lay ahead on the timeline, unless it finds nothing to do. */
  edit: [{ change: Change }, { acted: boolean }];
  /** Keeps an agent at a place, by an edit after every step, until null or a seek lets it go. */
  hold: [{ held: { agent: AgentName; position: Point } | null }, Nothing];
  play: [{ playing: boolean }, Nothing];
  pace: [Pace, Nothing];
  /** Pauses, and takes one step. */
  step: [Nothing, Nothing];
  /** Pauses, and heads for a step from 0 to `reached`. A later seek replaces it. */
  seek: [{ step: number }, Nothing];
  watch: [Watch, Nothing];
  /** Answered once there is something new to show. The page has one of these open at a time. */
  frame: [Nothing, Frame];
  /** Axes that can grow, as those of morale, end no nearer than `reach`. */
  diagram: [{ name: string; reach?: [x: number, y: number] }, { charts: Chart[] }];
  /**
   * `start` and `edits`: the pair that repeats this run with
   * `throng run START --replay EDITS`, up to the present step. `metrics`: CSV. `cells`: RLE.
   */
  save: [{ what: "start" | "edits" | "metrics" | "cells" }, { text: string }];
  /** As summary.json spells it. */
  hash: [Nothing, { step: number; hash: string }];
  /**
   * One whole run on one thread, apart from the open one, with the recipe's seed + `replicate`.
   * Closing the engine ends it. The result is as in summary.json.
   */
  trial: [
    /** It is refused if the value at the path `varied` has no effect. */
    Recipe & { replicate: number; steps: number; varied?: string },
    {
      final: Record<string, number | null>;
      mean: Record<string, number | null>;
      events: Record<string, number | null>;
      undecided: Record<string, number>;
      hash: string;
    },
  ];
}

/** The JSON in the page's element #startup, which `throng studio` fills. */
export interface Startup {
  /** null opens the gallery. */
  recipe: Recipe | null;
  edits: string | null;
  files: { name: string; base64: string }[];
  /** The recipe is of a run that goes on outside the page, and that the engine follows. */
  follows?: boolean;
}
