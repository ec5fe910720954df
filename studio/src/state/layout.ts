// What is in view.
import { signal } from "@preact/signals";
import { setup } from "./run";

export const screen = signal<"gallery" | "run" | "tracks">("gallery");

export const hasTracks = signal(false);

export type SideTab = "controls" | "agent" | "compare" | "editor";
export const sideTab = signal<SideTab>("controls");

/** False leaves the whole window to the stage, as for a projector. */
export const panelsShown = signal(true);

interface Visit {
  screen: typeof screen.value;
}

/** Adds an entry to the browser's history, so that Back returns. */
export function goTo(next: Visit["screen"]): void {
  if (screen.peek() === next) return;
  history.pushState({ screen: next } satisfies Visit, "");
  screen.value = next;
}

addEventListener("popstate", (event) => {
  const visit = event.state as Visit | null;
  const isOpen = visit?.screen === "tracks" ? hasTracks.peek() : setup.peek() !== null;
  screen.value = visit && isOpen ? visit.screen : "gallery";
});
