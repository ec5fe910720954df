import { paletteOf, type Palette } from "./colors";
import {
  fieldScale,
  fromZero,
  heightScale,
  rangeOf,
  steadied,
  tintScale,
  type Range,
  type Scale,
} from "./scales";
import type { Field, Scene } from "./scene";

/** A scene with the colors that it is shown in. */
export interface Styled {
  scene: Scene;
  palette: Palette;
  heights: Scale | null;
  /** null too for sight, which is a shadow on the ground. */
  field: Scale | null;
  tint: Scale | null;
}

/** Leaves out the cells past the world's edges. */
function rangeWithin(field: Field, [width, height]: number[]): Range {
  const cells = (axis: 0 | 1, count: number, place: number) =>
    (count * (place - field.low[axis])) / (field.high[axis] - field.low[axis]);
  const left = Math.max(0, Math.floor(cells(0, field.width, 0)));
  const right = Math.min(field.width, Math.ceil(cells(0, field.width, width ?? 0)));
  const rows = Array.from({ length: field.height }, (_, row) => {
    const above = field.height - row;
    const shows =
      above > cells(1, field.height, 0) && above - 1 < cells(1, field.height, height ?? 0);
    return shows ? field.cells.subarray(row * field.width + left, row * field.width + right) : null;
  });
  return rangeOf(...rows);
}

/** `before` lends its ranges, where it shows the same things. */
export function styled(scene: Scene, dark: boolean, before: Styled | null): Styled {
  const { land, field, herds } = scene;
  const palette = paletteOf(herds, dark);
  const same = before?.scene.land === land ? before : null;

  const heights = same ? same.heights : land.heights && rangeOf(land.heights.cells);
  const fieldRange = same?.scene.field?.name === field?.name ? same?.field : null;
  const tintRange = same?.scene.tintName === scene.tintName ? same.tint : null;
  const tints = rangeOf(...herds.map((herd) => herd.tint));
  return {
    scene,
    palette,
    heights: heights && heights.high > heights.low ? heightScale(heights, palette) : null,
    field:
      field && !field.isSight
        ? fieldScale(
            steadied(fieldRange ?? undefined, fromZero(rangeWithin(field, land.size))),
            palette,
          )
        : null,
    tint:
      tints.high >= tints.low ? tintScale(steadied(tintRange ?? undefined, tints), palette) : null,
  };
}
