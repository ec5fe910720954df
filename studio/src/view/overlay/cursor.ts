import type { View } from "../camera";
import type { Found } from "../picking";
import { brush, cellBrush, cornerSpots, cursor, hasCells, hovered, tool } from "../tools/choice";
import type { Spot } from "../vector";
import { circle, fill, lineThrough, stroke, type Context, type Inks } from "./pen";

export function drawRing(context: Context, view: View, found: Found, color: string, inks: Inks) {
  const ring = circle(view.see(found.position), Math.max(0.62 * found.length, 8));
  stroke(context, ring, color, { width: 1.6, halo: inks.paper });
}

const crosshair = ({ x, y }: Spot) => new Path2D(`M${x - 12} ${y}h8m8 0h8M${x} ${y - 12}v8m0 8v8`);

/** The cells that the brush covers. */
function cellsUnder(spot: Spot, view: View): Path2D {
  const side = cellBrush.value;
  const [x, y] = view.pointAt(spot);
  const past = (center: number) => center - Math.floor(center - (side - 1) / 2);
  const square = new Path2D();
  const { scale } = view;
  square.rect(spot.x - past(x) * scale, spot.y + past(y) * scale, side * scale, -side * scale);
  return square;
}

/** What the tool would act on. It is left out of captures. */
export function drawCursor(context: Context, view: View, inks: Inks): void {
  const spot = cursor.value === "middle" ? view.middle : cursor.value;
  const line = { width: 1.5, halo: inks.paper };
  if (cursor.value === "middle") stroke(context, crosshair(view.middle), inks.ink, line);
  if (hovered.value) drawRing(context, view, hovered.value, inks.soft, inks);

  const spots = cornerSpots(view);
  if (spots.length > 0) {
    const path = lineThrough(spot ? [...spots, spot] : spots);
    fill(context, path, inks.accent, 0.18);
    stroke(context, path, inks.accent, line);
    spots.forEach((one, index) => fill(context, circle(one, index === 0 ? 6 : 3), inks.accent));
  }

  if (!spot || tool.value === "inspect" || tool.value === "polygon") return;
  const color = tool.value === "remove" || tool.value === "erase" ? inks.danger : inks.accent;
  const ring = hasCells.value ? cellsUnder(spot, view) : circle(spot, brush.value);
  fill(context, ring, color, tool.value === "draw" ? 0.25 : 0.08);
  stroke(context, ring, color, { ...line, dashes: tool.value === "add" ? [4, 3] : [] });
}
