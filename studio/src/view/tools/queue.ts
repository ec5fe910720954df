import { mostStamps, type Change, type Requests } from "../../engine/protocol";

/** `quiet` where a refusal is to be expected, as amid a stroke. */
export type Order = { change: Change; quiet?: boolean } | Requests["hold"][0];

/** One order that does the work of both, if there is one. */
function joined(earlier: Order, later: Order): Order | null {
  if ("held" in earlier || "held" in later)
    return "held" in earlier && "held" in later && earlier.held && later.held ? later : null;
  const [a, b] = [earlier.change, later.change];
  if (a.kind === "move" && b.kind === "move" && a.agent === b.agent) return later;
  if (a.kind === "add" && b.kind === "add" && a.species === b.species)
    return { ...later, change: { ...b, positions: [...a.positions, ...b.positions] } };
  if (a.kind === "addDiscs" && b.kind === "addDiscs" && a.radius === b.radius)
    return { ...later, change: { ...b, centers: [...a.centers, ...b.centers] } };
  if (a.kind === "paint" && b.kind === "paint" && a.species === b.species && a.brush === b.brush) {
    const centers = [...a.centers, ...b.centers];
    if (centers.length <= mostStamps) return { ...later, change: { ...b, centers } };
  }
  return null;
}

const isDrag = (order: Order) => "held" in order || order.change.kind === "move";

/** Sends one order at a time. Those that wait are joined, so a slow engine keeps up. */
export class Queue {
  private waiting: Order[] = [];
  private busy = false;
  private holds = false;

  /** `send` must not reject. */
  constructor(private readonly send: (order: Order) => Promise<void>) {}

  push(order: Order): void {
    if ("held" in order) {
      // A drag begins as an edit, which is where Undo goes back to.
      if (order.held && !this.holds)
        this.add({ change: { kind: "move", ...order.held }, quiet: true });
      this.holds = order.held !== null;
    }
    this.add(order);
  }

  private add(order: Order): void {
    // A drag alternates between holding and moving, so it looks back past one order.
    const depth = isDrag(order) && this.waiting.slice(-1).every(isDrag) ? 2 : 1;
    for (const earlier of this.waiting.slice(-depth).reverse()) {
      const both = joined(earlier, order);
      if (!both) continue;
      this.waiting = [...this.waiting.filter((other) => other !== earlier), both];
      return;
    }
    this.waiting.push(order);
    if (!this.busy) void this.drain();
  }

  clear(): void {
    this.waiting = [];
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (let order = this.waiting.shift(); order; order = this.waiting.shift())
      await this.send(order);
    this.busy = false;
  }
}
