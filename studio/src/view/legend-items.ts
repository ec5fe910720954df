// What the legend says, for the page and for captures alike.
import type { View } from "./camera";
import { coverColor, css, mix, unseenShade, type Coat } from "./colors";
import { outlines, pathOf } from "./figures";
import { contourInterval, formatNumber, roundBelow, type Scale } from "./scales";
import type { Herd, Land } from "./scene";
import type { Styled } from "./styling";

export interface Item {
  /** An SVG path, 1 long and centered on zero. */
  path: string;
  fill: string;
  stroke: string;
  /** Is set in bold. */
  name: string;
  text: string;
}

export interface Bar {
  label: string;
  low: string;
  high: string;
  colors: string[];
}

function countsOf({ alive, dead, ids }: Herd): string {
  const parts = [`${formatNumber(alive)} alive`];
  if (dead > 0) parts.push(`${formatNumber(dead)} dead`);
  if (ids.length < alive) parts.push(`${formatNumber(ids.length)} drawn`);
  return parts.join(", ");
}

const cellIcon = "M-0.32 -0.32h0.64v0.64h-0.64z";

// Lines are the rims of paths without a fill.
const hitIcon = "M-0.55 0H0.25M0 0a0.25 0.25 0 1 0 0.5 0a0.25 0.25 0 1 0 -0.5 0";
const missIcon = "M-0.55 -0.02h1.1v0.04h-1.1z";
const fallenIcon = "M-0.18 -0.18l0.36 0.36m0 -0.36l-0.36 0.36";
const coverIcon = `${cellIcon}M-0.32 0l0.32 -0.32M-0.32 0.32l0.64 -0.64M0 0.32l0.32 -0.32`;

function battleItems({ scene: { battle }, palette }: Styled): Item[][] {
  if (!battle) return [];
  const lined = (path: string, text: string, color = palette.wall): Item => ({
    ...{ path, fill: "transparent", stroke: css(color) },
    ...{ name: "", text },
  });
  const miss = battle.isSample ? "miss (a sample)" : "miss";
  return [
    [
      lined(hitIcon, "hit"),
      { ...lined(missIcon, miss), fill: css(palette.wall), stroke: "transparent" },
      lined(fallenIcon, "fallen"),
    ],
    ...(battle.cover ? [[lined(coverIcon, "cover", coverColor(palette))]] : []),
  ];
}

function sightItems({ scene: { field }, palette }: Styled): Item[][] {
  if (!field?.isSight) return [];
  const { color, opacity } = unseenShade(palette);
  const swatch = (text: string, shade: number): Item => ({
    ...{ path: cellIcon, fill: css(mix(palette.ground, color, shade)), stroke: css(palette.wall) },
    ...{ name: "", text },
  });
  return [[swatch(field.label, 0)], [swatch("hidden from it", opacity)]];
}

/** In groups that stay together. */
export const itemsOf = (styled: Styled): Item[][] =>
  [speciesItems, battleItems, sightItems].flatMap((items) => items(styled));

/** For each species, an item and then those of its moods. */
function speciesItems({ scene, palette, tint }: Styled): Item[][] {
  return scene.herds.flatMap((herd, index) => {
    const coats = palette.coats[index];
    if (!coats || (herd.alive + herd.dead === 0 && !scene.tiles)) return [];
    const middleTint = herd.tint && tint?.colors[tint.colors.length >> 1];
    const icon = (mood: "bold" | "timid", coat: Coat = coats[mood]) => ({
      path: scene.tiles ? cellIcon : pathOf(outlines[herd.figure][mood]),
      fill: css(middleTint ?? coat.body),
      stroke: css(coat.rim),
    });
    const text = scene.tiles ? `${formatNumber(herd.alive)} alive` : countsOf(herd);
    const items = [{ ...icon("bold"), name: herd.name, text }];
    if (herd.boldness) {
      const drawn = herd.boldness.length;
      const timid = herd.boldness.reduce((count, boldness) => count + (boldness < 128 ? 1 : 0), 0);
      const share = drawn < herd.alive ? `${Math.round((100 * timid) / drawn)}%` : null;
      items.push({ ...icon("timid"), name: "", text: `${share ?? formatNumber(timid)} timid` });
    }
    return [items];
  });
}

export function barsOf({ scene, field, heights, tint }: Styled): Bar[] {
  const bar = (label: string, { low, high, colors }: Scale): Bar => ({
    label,
    low: formatNumber(low),
    high: formatNumber(high),
    colors: colors.map((color) => css(color)),
  });
  const bars: Bar[] = [];
  if (scene.field && field) bars.push(bar(scene.field.label, field));
  else if (heights)
    bars.push(
      bar(`Height (m); contours every ${formatNumber(contourInterval(heights))} m`, heights),
    );
  if (tint) bars.push(bar(scene.tintName ?? "", tint));
  return bars;
}

export const longestRuler = 100; // pixels

export function rulerOf(
  { metersPerUnit, isMetric, hasCells }: Land,
  view: View,
): { pixels: number; label: string } {
  const span = roundBelow((longestRuler / view.scale) * metersPerUnit);
  let label = `${formatNumber(span)} ${hasCells ? "cell" : "unit"}${span === 1 ? "" : "s"}`;
  if (isMetric) label = span < 1000 ? `${formatNumber(span)} m` : `${formatNumber(span / 1000)} km`;
  return { pixels: (span / metersPerUnit) * view.scale, label };
}
