// The requests about dropped tracks. The engine's side is src/throng/studio/film/.
import type { Assignment, Chart, Recipe, Span } from "./protocol";

/** By the names of the flags of `throng measure`. */
export type TrackOptions = Record<string, string | number>;

/** Tracks to be played, seen from above. */
export interface FilmView {
  /** Of the box around the tank, the world or the positions. */
  size: [width: number, height: number];
  tank: "round" | "box" | null;
  unit: string;
  /** Frame numbers a second. */
  fps: number | null;
  firstFrame: number;
  /** The usual difference between the numbers of two frames. */
  frameStep: number;
  /** f64, by frame: seconds since the first, or without `fps` frame numbers. */
  times: Span;
  /** u32, by frame and one more: where its individuals begin in `ids`. */
  starts: Span;
  /** u32, rising within a frame. */
  ids: Span;
  /** f32, ids × 2, from the box's upper left corner as the picture shows it. */
  positions: Span;
}

/** Each chart has a line for the film, and one for the model if there is one. */
export interface FilmPlots {
  courses: Chart[];
  distributions: { chart: Chart; unit: string; means: number[]; hellinger: number | null }[];
}

export interface Filmed {
  view: FilmView;
  warnings: string[];
  plots: FilmPlots;
}

export interface FilmRequests {
  /** Reads and keeps tracks. With `inWorld` they are the `studio.film` of the open scenario. */
  film: [
    {
      name: string;
      files: { name: string; bytes: Span }[];
      options: TrackOptions;
      inWorld: boolean;
    },
    Filmed & { facts: [name: string, text: string][] },
  ];
  /** The values that give a fish model the film's units, tank and count, and its start file. */
  stageFilm: [Recipe, { sets: Assignment[]; startName: string; startText: string }];
  /** A run that is as long as the film, apart from the open one. */
  filmModel: [Recipe, Filmed];
}
