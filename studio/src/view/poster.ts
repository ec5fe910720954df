// The stage as one picture, with a caption above and the legend below.
import { barsOf, itemsOf, longestRuler, rulerOf, type Bar, type Item } from "./legend-items";
import { stroke, type Context } from "./overlay/pen";
import { inks, type Picture } from "./picture";
import { formatNumber } from "./scales";
import { shown, stageBox, view } from "./shown";
import type { Styled } from "./styling";

// Pixels.
const margin = 14;
const rowHeight = 26;
const barWidth = 110;

/** Writes from left to right. Without `paints` it only measures. */
class Writer {
  x = 0;

  constructor(
    private readonly context: Context,
    private readonly y: number,
    private readonly paints: boolean,
  ) {}

  text(text: string, weight = 400): void {
    const { context } = this;
    const { ink, soft, font } = inks.peek();
    if (!text) return;
    context.font = `${weight} 13px ${font}`;
    context.fillStyle = weight > 400 ? ink : soft;
    if (this.paints) context.fillText(text, this.x, this.y);
    this.x += context.measureText(text).width + 5;
  }

  item({ path, fill, stroke: rim, name, text }: Item): void {
    const { context } = this;
    if (this.paints) {
      const outline = new Path2D();
      outline.addPath(new Path2D(path), new DOMMatrix([22, 0, 0, 22, this.x + 13, this.y]));
      stroke(context, outline, rim, { width: 2 });
      context.fillStyle = fill;
      context.fill(outline);
    }
    this.x += 31;
    this.text(name, 600);
    this.text(text);
  }

  bar({ label, low, high, colors }: Bar): void {
    const { context } = this;
    this.text(`${label} `, 500);
    this.text(low);
    const gradient = context.createLinearGradient(this.x, 0, this.x + barWidth, 0);
    colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
    context.fillStyle = gradient;
    if (this.paints) context.fillRect(this.x, this.y - 5, barWidth, 10);
    this.x += barWidth + 5;
    this.text(high);
  }
}

/** Returns its height. */
function writeLegend(context: Context, styled: Styled, top: number, paints: boolean): number {
  const entries = [
    ...itemsOf(styled).map((items) => (on: Writer) => items.forEach((item) => on.item(item))),
    ...barsOf(styled).map((bar) => (on: Writer) => on.bar(bar)),
  ];
  const right = stageBox.peek().width - margin - longestRuler;
  let [x, row] = [margin, 0];
  context.textAlign = "left";
  for (const write of entries) {
    const trial = new Writer(context, 0, false);
    write(trial);
    if (x > margin && x + trial.x > right) [x, row] = [margin, row + 1];
    const writer = new Writer(context, top + (row + 0.5) * rowHeight, paints);
    writer.x = x;
    write(writer);
    x = writer.x + 15;
  }
  return (row + 1) * rowHeight + 8;
}

/** In CSS pixels. */
export function posterSize(context: Context): { width: number; height: number } {
  const { width, height } = stageBox.peek();
  const styled = shown.peek();
  return { width, height: height + (styled ? writeLegend(context, styled, 0, false) : 0) };
}

/** Fills the context's canvas, whatever size the stage has by now. */
export function paintPoster(context: Context, picture: Picture): void {
  const [styled, now] = [shown.peek(), view.peek()];
  if (!styled || !now) return;
  const { paper, ink, soft, font } = inks.peek();
  const { width, height } = posterSize(context);
  const stage = stageBox.peek();
  const zoom = Math.min(context.canvas.width / width, context.canvas.height / height);
  context.resetTransform();
  context.fillStyle = paper;
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.scale(zoom, zoom);

  // The caption takes the toolbars' place.
  const band = stage.top - 6;
  context.save();
  context.beginPath();
  context.rect(0, band, width, stage.height - band);
  context.clip();
  picture.paintOn(context);
  context.restore();

  context.textBaseline = "middle";
  context.textAlign = "left";
  context.fillStyle = ink;
  context.font = `700 20px ${font}`;
  context.fillText(styled.scene.title, margin, band / 2 + 2, width - 160);
  context.textAlign = "right";
  context.fillStyle = soft;
  context.font = `14px ${font}`;
  context.fillText(`step ${formatNumber(styled.scene.step)}`, width - margin, band / 2 + 4);

  const { pixels, label } = rulerOf(styled.scene.land, now);
  const [right, y] = [width - margin, height - 10];
  context.font = `12px ${font}`;
  context.fillText(label, right, y - 12);
  const left = right - pixels;
  stroke(context, new Path2D(`M${left} ${y - 4}V${y}H${right}v-4`), soft);
  writeLegend(context, styled, stage.height + 2, true);
}
