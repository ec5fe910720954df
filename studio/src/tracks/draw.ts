// Draws a frame of tracks: each individual with the path of its last moments.
import type { WithBody } from "../engine/client";
import type { Filmed } from "../engine/film";
import { themeColor } from "../state";

const trailFrames = 24;
const marginPixels = 8;

export function reelOf({ view, body }: WithBody<Filmed>) {
  return {
    view,
    times: body.f64(view.times),
    starts: body.u32(view.starts),
    ids: body.u32(view.ids),
    positions: body.f32(view.positions),
  };
}

type Reel = ReturnType<typeof reelOf>;
type Spot = [x: number, y: number];

/** The last frame that is not after `time`. */
export function frameAt(times: Float64Array, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((times[middle] ?? 0) <= time * (1 + 1e-9)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Of those in the frame, newest spot first. A trail ends at a gap, and at an edge that wraps. */
function trailsAt({ view, times, starts, ids, positions }: Reel, frame: number): Spot[][] {
  const trails = new Map<number, Spot[]>();
  const longestWait = (1.5 * view.frameStep) / (view.fps ?? 1);
  for (let back = 0; back < trailFrames && back <= frame; back++) {
    const at = frame - back;
    if (back > 0 && (times[at + 1] ?? 0) - (times[at] ?? 0) > longestWait) break;
    for (let row = starts[at] ?? 0; row < (starts[at + 1] ?? 0); row++) {
      const spot: Spot = [positions[2 * row] ?? 0, positions[2 * row + 1] ?? 0];
      if (back === 0) trails.set(ids[row] ?? 0, []);
      const trail = trails.get(ids[row] ?? 0);
      const [x, y] = trail?.at(-1) ?? spot;
      const jumps = Math.hypot(x - spot[0], y - spot[1]) > Math.max(...view.size) / 2;
      if (trail?.length === back && !jumps) trail.push(spot);
    }
  }
  return [...trails.values()];
}

export function drawFilm(canvas: HTMLCanvasElement, reel: Reel, time: number, color: string): void {
  const { clientWidth, clientHeight } = canvas;
  const pen = canvas.getContext("2d");
  if (!pen || clientWidth === 0) return;
  canvas.width = clientWidth * devicePixelRatio;
  canvas.height = clientHeight * devicePixelRatio;
  const [width, height] = reel.view.size;
  const room = (pixels: number, length: number) => (pixels - 2 * marginPixels) / length;
  const fitting = Math.min(room(clientWidth, width), room(clientHeight, height));
  const scale = Number.isFinite(fitting) ? fitting : 1;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate((clientWidth - scale * width) / 2, (clientHeight - scale * height) / 2);

  const radius = (scale * width) / 2;
  if (reel.view.tank === "round") pen.arc(radius, radius, Math.max(radius, 0), 0, 2 * Math.PI);
  else pen.rect(0, 0, scale * width, scale * height);
  pen.fillStyle = themeColor("--panel");
  pen.strokeStyle = themeColor(reel.view.tank ? "--line-strong" : "--line");
  pen.fill();
  pen.stroke();

  const trails = trailsAt(reel, frameAt(reel.times, time));
  const size = Math.min(Math.max(radius / 5 / Math.sqrt(trails.length), 1.5), 6);
  const [paths, bodies] = [new Path2D(), new Path2D()];
  for (const trail of trails) {
    const [x = 0, y = 0] = trail[0] ?? [];
    paths.moveTo(scale * x, scale * y);
    for (const spot of trail) paths.lineTo(scale * spot[0], scale * spot[1]);
    // A dart where the heading is known, and else a dot.
    const behind = trail.find((spot) => spot[0] !== x || spot[1] !== y);
    const heading = behind ? Math.atan2(y - behind[1], x - behind[0]) : 0;
    const corner = (turn: number, reach: number): Spot => [
      scale * x + reach * size * Math.cos(heading + turn),
      scale * y + reach * size * Math.sin(heading + turn),
    ];
    bodies.moveTo(...corner(0, behind ? 1.3 : 0.6));
    if (behind) for (const turn of [2.5, -2.5]) bodies.lineTo(...corner(turn, 1));
    else bodies.arc(scale * x, scale * y, 0.6 * size, 0, 2 * Math.PI);
  }
  pen.fillStyle = pen.strokeStyle = color;
  pen.fill(bodies);
  pen.globalAlpha = 0.35;
  pen.stroke(paths);
}
