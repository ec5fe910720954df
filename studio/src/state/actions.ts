// What the user can do to the run. Each rejects with an EngineError if the engine refuses.
import { batch } from "@preact/signals";
import type { Result } from "../engine/client";
import type { Assignment, Change, Recipe, Revision } from "../engine/protocol";
import { ask, startEngine } from "./engine";
import { goTo } from "./layout";
import { clearMetrics } from "./metrics";
import { goingFast, pleasantSpeed, speed } from "./pace";
import { pumpFrames } from "./pump";
import {
  controlsByPath,
  frame,
  ground,
  playing,
  recipe,
  setup,
  steep,
  timeline,
  warnings,
} from "./run";
import { layer, selectedAgent, tint } from "./watch";

export interface OpenOptions {
  /** A log of edits to replay. */
  edits?: string;
  play?: boolean;
}

/** Opens a scenario and shows it. A failure keeps the old run. */
export async function open(opened: Recipe, options: OpenOptions = {}): Promise<void> {
  const result = await ask("open", { ...opened, edits: options.edits });
  batch(() => {
    const isAnother = opened.name !== recipe.peek()?.name;
    const { mainTint, mainLayer } = result.setup;
    tint.value = mainTint;
    if (isAnother || mainLayer !== setup.peek()?.mainLayer) layer.value = mainLayer;
    recipe.value = opened;
    begin(result);
    if (isAnother) {
      goingFast.value = false;
      speed.value = pleasantSpeed(Number(controlsByPath.peek().get("steps")?.value ?? 0));
    }
    goTo("run");
  });
  if (options.play) await play(true);
}

/** Gives the running world a new text of its scenario, unless the result says that it needs a restart. */
export async function revise(text: string, keepsSets: boolean): Promise<Revision> {
  const result = await ask("revise", { text, keepsSets, dry: false });
  const { sets, setup: revised, body } = result;
  if (!revised) return result;
  batch(() => {
    setup.value = { ...revised, body };
    recipe.value = { name: recipe.peek()?.name ?? "", text, sets };
  });
  noteRecipe();
  return result;
}

/** With other values a followed run becomes the page's own, which must simulate every side. */
export function withoutNetwork(): Assignment[] {
  if (!timeline.peek()?.follows) return [];
  return [...controlsByPath.peek().values()]
    .filter(({ name, value }) => name === "source" && value === "dis")
    .map(({ path }) => ({ path, value: "local" }));
}

/** Goes back to step 0 with the values set so far and `sets`. It plays on if it was playing. */
export async function restart(sets: Assignment[] = []): Promise<void> {
  const wasPlaying = playing.peek();
  begin(await ask("restart", { sets: sets.length > 0 ? [...withoutNetwork(), ...sets] : [] }));
  if (wasPlaying) await play(true);
}

function begin(opened: Result<"open">): void {
  batch(() => {
    frame.value = null;
    steep.value = null;
    ground.value = { ...opened.ground, body: opened.body };
    setup.value = { ...opened.setup, body: opened.body };
    warnings.value = opened.warnings;
    clearMetrics(opened.setup.metricNames);
    selectedAgent.value = null;
    if (!opened.setup.layerNames.includes(layer.peek() ?? "")) layer.value = null;
  });
  void pumpFrames();
  noteRecipe();
}

/** With the values set since it was opened: what survives the loss of the engine. */
let latestRecipe: Recipe | null = null;

export function noteRecipe(): void {
  ask("recipe", {}).then(
    ({ name, text, sets }) => (latestRecipe = { name, text, sets }),
    () => undefined, // lost already, so the earlier one must do
  );
}

/** Replaces a lost engine, and starts the run again with the values that were set. */
export async function revive(): Promise<void> {
  await startEngine();
  if (latestRecipe) begin(await ask("open", latestRecipe));
}

export async function edit(change: Change): Promise<void> {
  await ask("edit", { change });
}

export async function play(on: boolean): Promise<void> {
  await ask("play", { playing: on });
}

export async function step(): Promise<void> {
  await ask("step", {});
}

export async function seek(target: number): Promise<void> {
  await ask("seek", { step: target });
}
