// The light colors are those of the command line's pictures, in src/throng/draw/color.h.

import type { SpeciesLook } from "../engine/protocol";
import { byAxis } from "./vector";

/** sRGB, each from 0 to 1. */
export type Color = [red: number, green: number, blue: number];

export const rgb = (code: number): Color => byAxis((n) => ((code >> (16 - 8 * n)) & 255) / 255);

export const mix = (from: Color, to: Color, share: number): Color =>
  byAxis((n) => from[n] + (to[n] - from[n]) * share);

export const css = (color: Color, alpha = 1): string =>
  `rgba(${color.map((part) => Math.round(255 * part)).join(", ")}, ${String(alpha)})`;

const white = rgb(0xffffff);
const black = rgb(0x000000);

const lightness = ([red, green, blue]: Color) => 0.3 * red + 0.59 * green + 0.11 * blue;
const chroma = (color: Color) => Math.max(...color) - Math.min(...color);
const isPale = (color: Color) => lightness(color) > 0.75;

export interface Coat {
  body: Color;
  rim: Color;
  /** For marks too thin to have a rim. */
  thin: Color;
  /** The body alone would be lost on the ground. */
  needsRim?: boolean;
}

export interface Palette {
  dark: boolean;
  ground: Color;
  floor: Color;
  shadow: Color;
  seam: Color;
  wall: Color;
  rock: Color;
  rockEdge: Color;
  /** For each species. */
  coats: { bold: Coat; timid: Coat }[];
}

/** For a species' trails, shots and fallen. */
export function lineColor({ coats, dark, wall }: Palette, species: number): Color {
  const coat = coats[species]?.bold;
  return !coat || (dark && coat.needsRim) ? wall : coat.thin;
}

export const coverColor = ({ dark }: Palette): Color => rgb(dark ? 0xd9b77c : 0x5a3e1b);

/** What lies over the ground that a side cannot see. */
export const unseenShade = ({ dark }: Palette) =>
  dark ? { color: rgb(0x02040c), opacity: 0.62 } : { color: rgb(0x1d2a44), opacity: 0.36 };

function lightCoats(color: Color, ground: Color) {
  const slate = rgb(0x4a5a66);
  if (isPale(color)) {
    const dim = mix(color, black, 0.2 + 0.1 * chroma(color));
    const thin = isPale(ground) ? mix(color, black, 0.35) : color;
    return {
      bold: { body: color, rim: slate, thin, needsRim: true },
      timid: { body: dim, rim: slate, thin: mix(thin, black, 0.2) },
    };
  }
  const washed = mix(color, white, 0.4 + 0.28 * chroma(color));
  return {
    bold: { body: color, rim: mix(ground, white, 0.7), thin: color },
    timid: { body: washed, rim: color, thin: mix(color, white, 0.5) },
  };
}

/** Brighter, with as much of its hue as can be kept. */
function lifted(color: Color): Color {
  const least = chroma(color) < 0.2 ? 0.72 : 0.56;
  const gain = Math.min(least / (lightness(color) + 1e-6), 1 / (Math.max(...color) + 1e-6), 1.5);
  const vivid = byAxis((n) => color[n] * Math.max(gain, 1));
  const lacking = least - lightness(vivid);
  return lacking > 0 ? mix(vivid, white, lacking / (1 - lightness(vivid))) : vivid;
}

function darkCoats(color: Color, ground: Color, staysBlack: boolean) {
  if (staysBlack) {
    const rim = rgb(0xc9d4dc);
    return {
      bold: { body: color, rim, thin: color, needsRim: true },
      timid: { body: mix(color, white, 0.22), rim, thin: mix(color, white, 0.12) },
    };
  }
  const body = lifted(color);
  const dim = mix(body, ground, isPale(color) ? 0.35 : 0.68);
  return {
    bold: { body, rim: mix(ground, black, 0.35), thin: body },
    timid: { body: dim, rim: body, thin: mix(body, ground, 0.45) },
  };
}

export function paletteOf(species: SpeciesLook[], dark: boolean): Palette {
  const pick = (inLight: number, inDark: number) => rgb(dark ? inDark : inLight);
  const has = (figure: string) => species.some((one) => one.figure === figure);
  const anyPale = species.some(({ color }) => isPale(rgb(color)));

  // White and black need a ground between them.
  let ground = anyPale ? pick(0xa9be8c, 0x42533f) : pick(0xf1efdf, 0x22271f);
  if (has("bird")) ground = pick(0xf3f4fc, 0x171f38);
  if (has("fish") || species.length === 0) ground = pick(0xe9f4f9, 0x0c2333);
  const shade = has("fish") || has("bird") ? pick(0x5f9ab8, 0x4f87a8) : rgb(0x7d766b);
  const darkening = dark || isPale(ground) ? 0 : 0.28;

  return {
    dark,
    ground,
    floor: mix(ground, shade, 0.16),
    shadow: dark ? mix(ground, black, 0.45) : mix(ground, shade, 0.5),
    seam: pick(0x8fafc1, 0x4d6b7e),
    wall: pick(0x4a5a66, 0x71879a),
    rock: mix(pick(0xb9b2a6, 0x5d5e5c), rgb(0x14232e), darkening),
    rockEdge: mix(pick(0x7d766b, 0x93938c), rgb(0x14232e), darkening),
    coats: species.map((one) => {
      const color = rgb(one.color);
      if (!dark) return lightCoats(color, ground);
      return darkCoats(color, ground, anyPale && Math.max(...color) < 0.2);
    }),
  };
}
