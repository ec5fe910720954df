// The WebAssembly engine against the command line.
import { expect, test } from "@playwright/test";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Client } from "../../src/engine/client";
import type { Recipe } from "../../src/engine/protocol";
import { slotOf, startInNode } from "../support/node-engine";
import { throng } from "../support/program";

interface Summary {
  hash: string;
  final: Record<string, number | null>;
}

const scenarios = (await readdir(new URL("../../../scenarios", import.meta.url)))
  .filter((file) => file.endsWith(".toml"))
  .map((file) => path.basename(file, ".toml"));

async function runNatively(name: string, steps: number, ...more: string[]): Promise<Summary> {
  return JSON.parse(await throng(["run", name, "--json", `--steps=${steps}`, ...more])) as Summary;
}

test.describe("WebAssembly", () => {
  let engine: Client;

  async function recipeOf(name: string): Promise<Recipe> {
    const entry = (await engine.ask("hello", {})).gallery.find((entry) => entry.name === name);
    return { name, text: entry?.text ?? `${name} is not in the gallery`, sets: [] };
  }

  test.beforeAll(async () => {
    const folder = await mkdtemp(path.join(tmpdir(), "throng-test-"));
    await throng(["studio", "--export", "page.html"], folder);
    const page = await readFile(path.join(folder, "page.html"), "utf8");
    await rm(folder, { recursive: true });
    engine = await startInNode(slotOf(page, "engine"));
  });
  test.afterAll(() => engine.close());

  test("has SIMD", async () => {
    expect(await engine.ask("hello", {})).toMatchObject({ engine: "wasm", simd: "wasm" });
  });

  for (const name of scenarios) {
    test(`gives the native hash and metrics for ${name}`, async () => {
      const steps = name.startsWith("million") ? 2 : 200;
      const { hash, final } = await runNatively(name, steps);
      const trial = await engine.ask("trial", { ...(await recipeOf(name)), replicate: 0, steps });
      expect({ hash: trial.hash, final: trial.final }).toEqual({ hash, final });
    });
  }

  test("takes all 63 bits of a seed", async () => {
    const seed = "9223372036854775807";
    const recipe = { ...(await recipeOf("rout")), sets: [{ path: "seed", toml: seed }] };
    const trial = await engine.ask("trial", { ...recipe, replicate: 0, steps: 20 });
    expect(trial.hash).toBe((await runNatively("rout", 20, "--seed", seed)).hash);
  });

  for (const name of ["reef", "ridge", "bugs-1991", "life-fence"]) {
    test(`goes back in time through a checkpoint of ${name}`, async () => {
      await engine.ask("open", await recipeOf(name));
      for (let step = 0; step < 30; step++) await engine.ask("step", {});
      await engine.ask("seek", { step: 17 });
      while ((await engine.ask("frame", {})).timeline.seeking !== null) continue;
      expect((await engine.ask("hash", {})).hash).toBe((await runNatively(name, 17)).hash);
    });
  }

  test("refuses what its memory cannot hold, and goes on", async () => {
    const recipe = await recipeOf("fish-school");
    // The second count times 4 bytes wraps around in 32 bits.
    for (const value of [50_000_000, 2 ** 30 + 1]) {
      const sets = [{ path: "fish.count", value }];
      await expect(engine.ask("open", { ...recipe, sets })).rejects.toThrow(/memory|expected/);
    }
    expect((await engine.ask("open", recipe)).setup.model).toBe("agents");
  });
});
