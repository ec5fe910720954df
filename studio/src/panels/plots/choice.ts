// Which metrics are plotted, and how.
import { computed, signal } from "@preact/signals";
import { recipe, setup } from "../../state";

/** "fish.speed" is the quantity "speed" of the species "fish". That of a patch or of `[metrics]` has no species. */
export function splitMetric(name: string): { species: string; quantity: string } {
  const dot = name.indexOf(".");
  const owner = name.slice(0, dot);
  if (dot < 0 || setup.peek()?.patchNames.includes(owner)) return { species: "", quantity: name };
  return { species: owner, quantity: name.slice(dot + 1) };
}

export function inWords(quantity: string): string {
  return quantity.replaceAll(/[_.]/g, " ");
}

/** The user's own choice for each scenario, by its name. */
const chosen = signal<ReadonlyMap<string, string[]>>(new Map());

export const plotted = computed(() => {
  const names = chosen.value.get(recipe.value?.name ?? "") ?? setup.value?.mainPlots ?? [];
  return names.filter((name) => setup.value?.metricNames.includes(name));
});

export function setPlotted(names: readonly string[], on: boolean): void {
  const others = plotted.peek().filter((name) => on || !names.includes(name));
  const all = [...new Set(on ? [...others, ...names] : others)];
  chosen.value = new Map(chosen.peek()).set(recipe.peek()?.name ?? "", all);
}

export function byQuantity(names: readonly string[]): [quantity: string, names: string[]][] {
  const groups = new Map<string, string[]>();
  for (const name of names) {
    const { quantity } = splitMetric(name);
    groups.set(quantity, [...(groups.get(quantity) ?? []), name]);
  }
  return [...groups];
}
