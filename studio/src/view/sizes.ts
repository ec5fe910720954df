import { wallRadius, type View } from "./camera";
import type { Herd } from "./scene";
import { clamp } from "./vector";

export interface Size {
  /** Pixels, at the depth of the camera's target. */
  length: number;
  /** A crowd too dense for shapes is drawn as dots, which are sheer so that its density shows. */
  isDot: boolean;
  opacity: number;
  /** The diameter of a body that is drawn at its true size, as a share of the length; else 0. */
  body: number;
}

const minShape = 5; // pixels
const minDot = 1.6;
const minBody = 3; // a smaller one is enlarged like any other agent

/** Small agents are enlarged as far as there is room between them. */
export function sizesOf(herds: Herd[], view: View): Size[] {
  const { world, scale } = view;
  const footprint = world.round ? 3 * wallRadius(world) ** 2 : world.size[0] * world.size[1];
  const area = footprint * scale * scale;
  // With the dead, so that sizes hold still through a battle.
  const countOf = (herd: Herd) =>
    Math.max(1, herd.ids.length * (herd.alive > 0 ? 1 + herd.dead / herd.alive : 1));
  const all = herds.reduce((sum, herd) => sum + countOf(herd), 0);
  const least = clamp(0.43 * Math.sqrt(area / all), 7, 15);
  const smallest = Math.min(...herds.map((herd) => herd.bodyLength));

  return herds.map((herd) => {
    if (2 * herd.radius * scale >= minBody) {
      const longest = Math.max(herd.bodyLength, 2 * herd.radius);
      return {
        length: longest * scale,
        isDot: false,
        opacity: 1,
        body: (2 * herd.radius) / longest,
      };
    }
    // Enlarged or not, a predator stays larger than its prey.
    const enlarged = least * Math.min(Math.sqrt(herd.bodyLength / smallest), 2);
    const spacing = Math.sqrt(area / countOf(herd));
    const length = Math.max(herd.bodyLength * scale, Math.min(enlarged, spacing));
    if (length >= minShape) return { length, isDot: false, opacity: 1, body: 0 };
    const diameter = Math.max(0.55 * length, minDot);
    const cover = (0.8 * diameter * diameter) / (spacing * spacing);
    return { length: diameter, isDot: true, opacity: clamp(0.6 / cover, 0.06, 0.9), body: 0 };
  });
}
