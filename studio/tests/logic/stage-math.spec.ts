import { expect, test } from "@playwright/test";
import type { Point } from "../../src/engine/protocol";
import { fitted, inside, View, type World } from "../../src/view/camera";
import { paletteOf, type Color } from "../../src/view/colors";
import { neighborInOrder, pick } from "../../src/view/picking";
import { steadied } from "../../src/view/scales";
import type { Herd } from "../../src/view/scene";
import { sizesOf } from "../../src/view/sizes";
import { Queue, type Order } from "../../src/view/tools/queue";
import { trailPoints, Trails } from "../../src/view/trails";
import { distance } from "../../src/view/vector";

const flat: World = { dimensions: 2, size: [100, 50, 0], wraps: false, round: false };
const torus: World = { ...flat, wraps: true };
const box: World = { dimensions: 3, size: [100, 50, 80], wraps: false, round: false };
const room = { left: 10, top: 20, width: 800, height: 600 };
const viewOf = (world: World, camera = fitted(world)) => new View(world, camera, room);

function herdOf(name: string, places: number[][], bodyLength = 2, ids = [...places.keys()]): Herd {
  const positions = new Float32Array(places.flat());
  return {
    ...{ name, color: 0, figure: "fish", bodyLength, radius: 0, alive: places.length, dead: 0 },
    ...{ ids: new Uint32Array(ids), positions, headings: new Int8Array(positions.length) },
    ...{ boldness: null, tint: null },
  };
}

test.describe("the stage's arithmetic", () => {
  test("a flat world is centered, with y up", () => {
    expect(viewOf(flat).see([0, 0, 0])).toEqual({ x: 10, y: 520, scale: 8 });
    expect(viewOf(flat).see([100, 50, 0])).toEqual({ x: 810, y: 120, scale: 8 });
  });

  test("every kind of world fits the room and nearly fills it", () => {
    for (const world of [flat, torus, box, { ...flat, round: true }, { ...box, round: true }]) {
      const { left, top, width, height } = viewOf(world).bounds();
      expect(left + width / 2).toBeCloseTo(410);
      expect(top + height / 2).toBeCloseTo(320);
      expect(Math.max(width / 800, height / 600)).toBeGreaterThan(0.9);
      expect(Math.max(width / 800, height / 600)).toBeLessThan(1.000001);
    }
  });

  test("a spot leads back to its point, and zooming keeps it there", () => {
    for (const world of [flat, torus, box]) {
      const view = viewOf(
        world,
        world === box ? viewOf(box).orbited({ x: 300, y: 50 }) : undefined,
      );
      const point: Point = [20, 35, world === box ? 60 : 0];
      view
        .pointAt(view.see(point), point)
        .forEach((part, axis) => expect(part).toBeCloseTo(point[axis] ?? NaN));
      const spot = { x: 500, y: 250 };
      const zoomed = viewOf(world, view.zoomed(3, spot));
      expect(zoomed.scale).toBeCloseTo(3 * view.scale);
      expect(distance(zoomed.see(view.pointAt(spot)), spot)).toBeCloseTo(0);
    }
  });

  test("panning rolls a wrapped world, and stops at a wall", () => {
    expect(viewOf(torus).panned({ x: 480, y: 0 }).target).toEqual([90, 25, 0]);
    expect(viewOf(flat).panned({ x: 480, y: 0 }).target[0]).toBeCloseTo(0, 1);
    expect(inside(torus, [-1e-20, 50, 0])).toEqual([0, 0, 0]);
    expect(inside({ ...flat, round: true }, [99, 25, 0])[0]).toBeCloseTo(75, 1);
  });

  test("each agent is picked where it is seen", () => {
    for (const world of [flat, torus, box]) {
      const view = viewOf(world, {
        ...fitted(world),
        target: [95, 5, world === box ? 9 : 0],
        zoom: 2,
      });
      const places = Array.from({ length: 50 }, (_, n): Point => [
        (n * 37) % 100,
        (n * 11) % 50,
        (n * 7) % 80,
      ]);
      const herds = [
        herdOf(
          "fish",
          places.map((place) => place.slice(0, world.dimensions)),
        ),
      ];
      places.forEach((place, id) =>
        expect(pick(herds, view, view.see(place), 0)?.agent.id).toBe(id),
      );
      expect(pick(herds, view, { x: -9999, y: 0 }, 8)).toBeNull();
    }
  });

  test("a predator is picked amid its prey", () => {
    const herds = [herdOf("fish", [[51, 25]]), herdOf("shark", [[50, 25]], 8)];
    const view = viewOf(flat);
    expect(pick(herds, view, view.see([50.8, 25, 0]), 8)?.agent.species).toBe("shark");
  });

  test("the keys go through all agents and around", () => {
    const herds = [
      herdOf(
        "a",
        [
          [0, 0],
          [0, 0],
        ],
        1,
        [3, 9],
      ),
      herdOf("b", []),
      herdOf("c", [[0, 0]]),
    ];
    for (const [by, expected] of [
      [1, "a3 a9 c0 a3"],
      [-1, "c0 a9 a3 c0"],
    ] as const) {
      let agent = null as ReturnType<typeof neighborInOrder>;
      const order = [1, 2, 3, 4].map(() => (agent = neighborInOrder(herds, agent, by)));
      expect(order.map((one) => `${one?.species}${one?.id}`).join(" ")).toBe(expected);
    }
  });

  test("tiny agents are enlarged, and a million are dots beside their predators", () => {
    const vast = viewOf({ ...flat, size: [1600, 900, 0] });
    const few = herdOf("shark", [[1, 1]], 5);
    const million = { ...herdOf("fish", []), ids: new Uint32Array(1e6), alive: 1e6 };
    expect(sizesOf([few], vast)[0]?.length).toBe(15);
    const [crowd, sharks] = sizesOf([million, few], vast);
    expect(crowd).toMatchObject({ isDot: true, length: 1.6 });
    expect(sharks?.length).toBeGreaterThan(10);
  });

  test("a trail runs on past a wrapped edge, and forgets what a seek undoes", () => {
    const trails = new Trails();
    const xsAt = (step: number) => {
      // Agent 0 dies on the way, so rows shift.
      const own = [(95 + step) % 100, 10];
      const herd = step < 5 ? herdOf("a", [[0, 0], own]) : herdOf("a", [own], 2, [1]);
      trails.record({ land: torus, step, herds: [herd] });
      return [
        ...new Set(
          trails
            .of(herd)
            .slice(-4 * trailPoints)
            .filter((_, at) => at % 4 === 0),
        ),
      ];
    };
    for (let step = 0; step < 8; ++step) xsAt(step);
    expect(xsAt(8)).toEqual([3, 1, -2, -5]);
    expect(xsAt(4)).toEqual([99, 98, 95]);
    expect(xsAt(40)).toEqual([]);
  });

  test("a color bar holds still while the values fill it", () => {
    const shown = steadied(undefined, { low: 0, high: 9.7 });
    expect(shown).toEqual({ low: 0, high: 10 });
    expect(steadied(shown, { low: 1, high: 7 })).toEqual(shown);
    expect(steadied(shown, { low: 0, high: 12 }).high).toBe(12);
    expect(steadied(shown, { low: 0, high: 2 }).high).toBe(2);
    expect(steadied(undefined, { low: Infinity, high: -Infinity })).toEqual({ low: 0, high: 1 });
  });

  test("a body or its rim has a contrast of 3 with the ground, in both themes", () => {
    const luminance = (color: Color) => {
      const [r = 0, g = 0, b = 0] = color.map((v) =>
        v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const casts = [[0xffffff, 0x000000], [0x0072b2, 0xd55e00], [0x000000], [0x34405a], [0xf0e442]];
    for (const dark of [false, true]) {
      for (const figure of ["fish", "marker", "bird"] as const) {
        for (const cast of casts) {
          const looks = cast.map((color) => ({
            name: "",
            color,
            figure,
            bodyLength: 1,
            radius: 0,
          }));
          const { ground, coats } = paletteOf(looks, dark);
          for (const { body, rim } of coats.flatMap(({ bold, timid }) => [bold, timid])) {
            const ratios = [body, rim].map((color) => luminance(color) / luminance(ground));
            expect(Math.max(...ratios.flatMap((ratio) => [ratio, 1 / ratio]))).toBeGreaterThan(3);
          }
        }
      }
    }
  });

  test("edits go one at a time, and those that wait are joined", async () => {
    const sent: Order[] = [];
    let answer = () => {};
    const queue = new Queue((order) => {
      sent.push(order);
      return new Promise((resolve) => (answer = resolve));
    });
    const agent = { species: "a", id: 0 };
    const discs = (...xs: number[]): Order => ({
      change: { kind: "addDiscs", radius: 1, centers: xs.map((x) => [x, 0, 0]) },
    });
    const move = (x: number): Order => ({ change: { kind: "move", agent, position: [x, 0, 0] } });
    const hold = (x: number): Order => ({ held: { agent, position: [x, 0, 0] } });
    for (const order of [
      discs(1),
      discs(2),
      discs(3),
      hold(4),
      move(4),
      hold(5),
      move(5),
      hold(6),
      { held: null },
    ])
      queue.push(order);

    // Letting go must not take the place of the last position.
    const expected = [discs(1), discs(2, 3), move(5), hold(6), { held: null }];
    for (let count = 1; count <= expected.length; ++count) {
      await expect.poll(() => sent).toEqual(expected.slice(0, count));
      answer();
    }
  });
});
