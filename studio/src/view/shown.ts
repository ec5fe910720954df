// The store's run as a Scene, and how the user has chosen to look at it.
import { computed, signal } from "@preact/signals";
import type { Body } from "../engine/envelope";
import type { Battle as SentBattle, Bitmap, Layer, Raster, Recipe } from "../engine/protocol";
import { frame, ground, recipe, selectedAgent, setup, steep, theme, tint } from "../state";
import { fitted, View, type Camera } from "./camera";
import { locate } from "./picking";
import type { Battle, Field, Herd, Land, Obstacles, Scene } from "./scene";
import { styled, type Styled } from "./styling";
import type { Spot } from "./vector";

const solidGrid = ({ width, height, solid }: Bitmap, body: Body) => ({
  width,
  height,
  cells: body.u8(solid),
});

const valueGrid = ({ width, height, values }: Raster, body: Body) => ({
  width,
  height,
  cells: body.f32(values),
});

const land = computed<Land | null>(() => {
  if (!ground.value) return null;
  const { body, map, impassable, heights, ...world } = ground.value;
  const now = steep.value ?? { impassable, body };
  return {
    ...world,
    heights: heights && valueGrid(heights, body),
    solids: [
      ...(map ? [solidGrid(map, body)] : []),
      ...(now.impassable ? [solidGrid(now.impassable, now.body)] : []),
    ],
  };
});

const obstacles = computed<Obstacles | null>(
  () =>
    setup.value && {
      discs: setup.value.body.f32(setup.value.discs),
      polygons: setup.value.polygons,
    },
);

function fieldOf({ name, title, unit, isSight, raster, low, high }: Layer, body: Body): Field {
  return {
    ...valueGrid(raster, body),
    name,
    isPatch: setup.peek()?.patchNames.includes(name) ?? false,
    isSight,
    label: unit && !isSight ? `${title} (${unit})` : title,
    low,
    high,
  };
}

function battleOf({ species, isSample, cover }: SentBattle, body: Body): Battle {
  return {
    species: species.map(({ hits, misses, fallen }) => ({
      hits: body.f32(hits),
      misses: body.f32(misses),
      fallen: body.f32(fallen),
    })),
    isSample,
    cover: cover && { ...cover, cells: body.u8(cover.shares) },
  };
}

const scene = computed<Scene | null>(() => {
  if (!frame.value || !setup.value || !land.value || !obstacles.value) return null;
  const { body, species, battle, board, layer, timeline, explanation } = frame.value;
  const herds = setup.value.species.flatMap((look, index): Herd[] => {
    const sent = species[index];
    if (!sent) return [];
    const columns = {
      ids: body.u32(sent.ids),
      positions: body.f32(sent.positions),
      headings: body.i8(sent.headings),
      boldness: sent.boldness && body.u8(sent.boldness),
      tint: sent.tint && body.f32(sent.tint),
    };
    return [{ ...look, ...columns, alive: sent.alive, dead: sent.dead }];
  });
  return {
    title: setup.value.title,
    step: timeline.step,
    land: land.value,
    obstacles: obstacles.value,
    herds,
    battle: battle && battleOf(battle, body),
    tiles: board && { ...board, shares: body.u8(board.shares) },
    field: layer && fieldOf(layer, body),
    // Not followed: the frame holds the values of the name that stood when it came.
    tintName: tint.peek(),
    explanation,
  };
});

let last: { shown: Styled | null; recipe: Recipe | null } = { shown: null, recipe: null };

/** Through a restart, the old picture stays until there is a new one. */
export const shown = computed<Styled | null>(() => {
  const kept = last.recipe === recipe.value ? last.shown : null;
  const dark = theme.value === "dark";
  last = { shown: scene.value ? styled(scene.value, dark, kept) : kept, recipe: recipe.value };
  return last.shown;
});

export const showsTrails = signal(true);
export const following = signal(false);
/** null for the whole world. */
export const camera = signal<Camera | null>(null);

/** CSS pixels. `top` is the band that the toolbars cover. */
export const stageBox = signal({ width: 0, height: 0, top: 0, ratio: 1 });

const margin = 14;

const world = computed(() => shown.value?.scene.land);

export const view = computed<View | null>(() => {
  const { width, height, top } = stageBox.value;
  const room = { left: margin, top, width: width - 2 * margin, height: height - top - margin / 2 };
  if (!world.value || room.width <= 0 || room.height <= 0) return null;
  return new View(world.value, camera.value ?? fitted(world.value), room);
});

export const selected = computed(
  () =>
    shown.value && view.value && locate(shown.value.scene.herds, view.value, selectedAgent.value),
);

export function fit(): void {
  following.value = false;
  camera.value = null;
}

export function toggleFollowing(): void {
  const now = view.peek()?.camera;
  if (!now || !selectedAgent.peek()) return;
  if (!following.peek()) camera.value = { ...now, zoom: Math.max(now.zoom, 2) };
  following.value = !following.peek();
}

/** By pixels. */
export function pan(by: Spot): void {
  following.value = false;
  camera.value = view.peek()?.panned(by) ?? null;
}

export function orbit(by: Spot): void {
  camera.value = view.peek()?.orbited(by) ?? null;
}

/** A followed agent stays in the middle. */
export function zoom(factor: number, about?: Spot): void {
  camera.value = view.peek()?.zoomed(factor, following.peek() ? undefined : about) ?? null;
}
