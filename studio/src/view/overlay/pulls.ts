import { words } from "../../controls/labels";
import type { Explanation } from "../../engine/protocol";
import type { View } from "../camera";
import { distance, dot, length, type Spot } from "../vector";
import { fill, lineThrough, stroke, type Context, type Inks } from "./pen";
import { colorOfPull, halfAngle } from "./senses";

// Pixels.
const longestArrow = 84;
const labelHeight = 18;
/** A label would hide a zone of a smaller radius. */
const leastNamedZone = 34;

/** Puts each label at the first of its places that is free, or leaves it out. */
class Labels {
  private readonly taken: (Spot & { width: number })[] = [];

  constructor(
    private readonly context: Context,
    private readonly view: View,
    private readonly inks: Inks,
  ) {}

  keepFree(spot: Spot): void {
    this.taken.push({ ...spot, width: labelHeight });
  }

  put(text: string, color: string, weight: number, places: (width: number) => Spot[]): void {
    const { context, inks } = this;
    const { room } = this.view;
    context.font = `${weight} 11.5px ${inks.font}`;
    const width = context.measureText(text).width + 12;
    const isFree = ({ x, y }: Spot) =>
      Math.abs(x - room.left - room.width / 2) < (room.width - width) / 2 + room.left &&
      Math.abs(y - room.top - room.height / 2) < room.height / 2 &&
      this.taken.every(
        (other) =>
          Math.abs(other.x - x) > (other.width + width) / 2 || Math.abs(other.y - y) > labelHeight,
      );
    const place = places(width).find(isFree);
    if (!place) return;
    this.taken.push({ ...place, width });

    const pill = new Path2D();
    pill.roundRect(place.x - width / 2, place.y - labelHeight / 2, width, labelHeight, 9);
    fill(context, pill, inks.paper, 0.88);
    stroke(context, pill, color, { width: weight > 400 ? 1.5 : 0.8 });
    context.fillStyle = inks.ink;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillText(text, place.x, place.y + 0.5);
  }
}

function arrowBetween(from: Spot, to: Spot, width: number): Path2D {
  const span = distance(from, to);
  const [dx, dy] = [(to.x - from.x) / span, (to.y - from.y) / span];
  const head = Math.min(5 + 2 * width, span);
  const at = (back: number, out: number) => ({
    x: to.x - back * dx - (out / 2) * dy,
    y: to.y - back * dy + (out / 2) * dx,
  });
  const side = (sign: number) => [
    at(span, sign * width),
    at(head, sign * width),
    at(head, sign * head),
  ];
  const path = lineThrough([...side(1), to, ...side(-1).reverse()]);
  path.closePath();
  return path;
}

function nameZones(labels: Labels, view: View, why: Explanation, inks: Inks): void {
  const from = view.see(why.position);
  const ahead = Math.atan2(-why.heading[1], why.heading[0]);
  const angles = [-2, 2, -3, -1, 3, 1, 4, 0].map((eighth) => (eighth * Math.PI) / 4);
  why.pulls.forEach(({ rule, zones }, index) => {
    for (const zone of zones) {
      const reach = zone.radius * from.scale;
      const isOnArc = (angle: number) =>
        view.world.dimensions === 3 || Math.cos(angle - ahead) >= Math.cos(halfAngle(zone));
      const places = [...angles.filter(isOnArc), ahead].map((angle) => ({
        x: from.x + reach * Math.cos(angle),
        y: from.y + reach * Math.sin(angle),
      }));
      const name = ["range", "width"].includes(zone.label)
        ? `${rule} ${zone.label}`
        : words(zone.label);
      if (reach >= leastNamedZone) labels.put(name, colorOfPull(index, inks), 400, () => places);
    }
  });
}

/** Each rule's vector and the wish, in proportion, and the names of these and of the zones. */
export function drawPulls(context: Context, view: View, why: Explanation, inks: Inks): void {
  const from = view.see(why.position);
  const labels = new Labels(context, view, inks);
  const arrows = [
    { name: "wish", vector: why.wish, color: inks.ink, width: 6 },
    ...why.pulls.map(({ rule, vector }, index) => {
      return { name: rule, vector, color: colorOfPull(index, inks), width: 2.2 };
    }),
  ];
  const pixels = longestArrow / Math.max(...arrows.map(({ vector }) => length(vector)));
  const drawn = arrows
    .map((arrow) => {
      const [dx, dy] = [dot(arrow.vector, view.right), -dot(arrow.vector, view.up)];
      const tip = { x: from.x + dx * pixels, y: from.y + dy * pixels };
      return { ...arrow, tip, angle: Math.atan2(dy, dx) };
    })
    .filter(({ tip }) => distance(from, tip) > 2);

  labels.keepFree(from);
  for (const { tip, color, width } of drawn) {
    const arrow = arrowBetween(from, tip, width);
    stroke(context, arrow, inks.paper, { width: 1.4, alpha: 0.85 });
    fill(context, arrow, color);
    labels.keepFree({ x: (from.x + tip.x) / 2, y: (from.y + tip.y) / 2 });
  }
  for (const { name, tip, color, angle } of drawn) {
    labels.put(name, color, 600, (width) =>
      [4, 22].flatMap((gap) =>
        [0, 1, -1, 1.7, -1.7].map((turn) => ({
          x: tip.x + Math.cos(angle + turn) * (gap + width / 2),
          y: tip.y + Math.sin(angle + turn) * (gap + labelHeight / 2 + 2),
        })),
      ),
    );
  }
  nameZones(labels, view, why, inks);
}
