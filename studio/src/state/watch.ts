// What frames are to hold. Assign to these, and the engine is told.
import { computed, signal } from "@preact/signals";
import type { AgentName, Watch } from "../engine/protocol";

export const selectedAgent = signal<AgentName | null>(null);
/** One of Setup.layerNames. */
export const layer = signal<string | null>(null);
/** One of SpeciesFrame.ownValues, such as a state. */
export const tint = signal<string | null>(null);
export const maxAgents = signal(200_000);

export const boardWindow = signal<Watch["window"]>(null);

export const watch = computed<Watch>(() => ({
  layer: layer.value,
  agent: selectedAgent.value,
  tint: tint.value,
  maxAgents: maxAgents.value,
  window: boardWindow.value,
}));
