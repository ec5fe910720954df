// What the buttons and keys of the page's frame do.
import { batch, signal } from "@preact/signals";
import { reset } from "../controls/changes";
import { newSeed } from "../controls/seed";
import {
  afterNextFrame,
  goingFast,
  goTo,
  layer,
  panelsShown,
  play,
  playing,
  redo,
  report,
  screen,
  setup,
  type Shortcut,
  speed,
  speeds,
  step,
  timeline,
  toast,
  undo,
} from "../state";

export const dialog = signal<"info" | "keys" | null>(null);

export const showInfo = () => (dialog.value = "info");
export const showKeys = () => (dialog.value = "keys");
export const showGallery = () => goTo("gallery");
export const togglePanels = () => (panelsShown.value = !panelsShown.peek());

/** What was last asked for, until a frame can tell: two quick presses must undo each other. */
let asked: { playing: boolean } | null = null;

export function togglePlay(): void {
  const request = { playing: !(asked?.playing ?? playing.peek()) };
  asked = request;
  const forget = () => {
    if (asked === request) asked = null;
  };
  void play(request.playing)
    .catch(report)
    .then(() => afterNextFrame(forget));
}

export function singleStep(): void {
  asked = null;
  step().catch(report);
}

/** To ask for play would lead past the end, if the run has got there meanwhile. */
export function toggleFast(): void {
  const { step = 0, lastStep = -1 } = timeline.peek() ?? {};
  const starts = !goingFast.peek() && !(asked?.playing ?? playing.peek()) && step !== lastStep;
  if (starts) togglePlay();
  goingFast.value = !goingFast.peek();
}

export const undoChange = () => void undo().catch(report);
export const redoChange = () => void redo().catch(report);

// Text that is being typed has a history of its own.
const takesText = "textarea, input:not([type=range], [type=checkbox]), [contenteditable], dialog";

addEventListener("keydown", (event) => {
  const { ctrlKey, metaKey, altKey, shiftKey, target } = event;
  if (!(ctrlKey || metaKey) || altKey || screen.peek() !== "run") return;
  const key = event.key.toLowerCase();
  if (!["z", "y"].includes(key) || (target instanceof Element && target.closest(takesText))) return;
  event.preventDefault();
  (key === "y" || shiftKey ? redoChange : undoChange)();
});

export function setSpeed(stepsPerSecond: number): void {
  batch(() => {
    speed.value = stepsPerSecond;
    goingFast.value = false;
  });
}

function changeSpeed(notches: number): void {
  setSpeed(speeds[speeds.indexOf(speed.peek()) + notches] ?? speed.peek());
}

/** After the last comes none. */
function nextLayer(): void {
  const names = setup.peek()?.layerNames ?? [];
  if (names.length === 0) toast("This scenario has no layers.");
  layer.value = names[names.indexOf(layer.peek() ?? "") + 1] ?? null;
}

export const commandShortcuts: Shortcut[] = [
  { group: "Run", keys: [" ", "p"], does: "Pause or play", run: togglePlay },
  { group: "Run", keys: ["s"], does: "Single step", run: singleStep, repeats: true },
  { group: "Run", keys: ["f"], does: "Go fast, drawing every tenth step", run: toggleFast },
  { group: "Run", keys: [","], does: "Slower", run: () => changeSpeed(-1) },
  { group: "Run", keys: ["."], does: "Faster", run: () => changeSpeed(1) },
  { group: "Run", keys: ["r"], does: "Reset to step 0", run: reset },
  { group: "Run", keys: ["n"], does: "New seed", run: newSeed },
  { group: "Run", keys: ["Ctrl+Z"], does: "Undo" },
  { group: "Run", keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo" },
  { group: "Run", keys: ["d"], does: "Next density layer", run: nextLayer },
  { group: "Page", keys: ["i"], does: "Info", run: showInfo },
  { group: "Page", keys: ["h"], does: "Hide or show the panels", run: togglePanels },
  { group: "Page", keys: ["g"], does: "Gallery", run: showGallery },
  { group: "Page", keys: ["Ctrl+P"], does: "Print" },
  { group: "Page", keys: ["?"], does: "This list", run: showKeys, anywhere: true },
];
