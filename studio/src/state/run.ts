// The open run, as the engine last described it. Each signal is null until there is one.
import { computed, signal } from "@preact/signals";
import type { WithBody } from "../engine/client";
import type { Control, Frame, Ground, Recipe, Setup } from "../engine/protocol";

/** For its name and text; a new object when either changes. The document has the values on top. */
export const recipe = signal<Recipe | null>(null);

/** A new object at every start and restart. */
export const ground = signal<WithBody<Ground> | null>(null);
/** Replaces the ground's impassable cells, once they have changed. */
export const steep = signal<WithBody<NonNullable<Frame["steep"]>> | null>(null);
export const setup = signal<WithBody<Setup> | null>(null);
export const warnings = signal<string[]>([]);

/** Changes up to once a screen refresh: read it in small components, or in effects. */
export const frame = signal<WithBody<Frame> | null>(null);
export const timeline = computed(() => frame.value?.timeline ?? null);
export const playing = computed(() => timeline.value?.playing ?? false);

export const controlsByPath = computed<ReadonlyMap<string, Control>>(() => {
  const controls = setup.value?.groups.flatMap((group) => group.controls) ?? [];
  return new Map(controls.map((control) => [control.path, control]));
});

/** Called after an answer, it waits until the page shows what the request did. */
export function afterNextFrame(act: () => void): void {
  const seen = frame.peek();
  const stop = frame.subscribe((next) => {
    if (next === seen) return;
    stop();
    act();
  });
}
