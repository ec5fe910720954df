// Keeps the scenario in the page's address, so that a bookmark brings it back. The entry of the
// browser's history also names its place on the shelf, so that a reload brings back all of it.
import { computed, effect } from "@preact/signals";
import {
  aside,
  changing,
  hello,
  latest,
  newIdentity,
  openEntry,
  openFromShelf,
  readShelf,
  report,
  screen,
  setup,
  shelf,
  type StudioDocument,
} from "../state";
import { decodeLink, encodeLink } from "./link";
import { beginAsking, dismissQuestion } from "./questions";
import { tomlAt } from "./toml";

/** Browsers limit how often the address may change, and a slider is faster. */
const writeMilliseconds = 400;

/** That of the open run, as last written. */
let written = "";

/** For the open document. */
export async function fragmentOf({ recipe }: StudioDocument): Promise<string> {
  const seed = tomlAt(recipe.sets, "seed") ?? (aside.peek()?.setup ?? setup.peek())?.seed ?? "1";
  return `#${await encodeLink(recipe, seed, hello.peek()?.gallery ?? [])}`;
}

/** Takes a whole address or its fragment. False if that holds no scenario. */
export async function followLink(address: string): Promise<boolean> {
  const fragment = address.slice(address.indexOf("#") + 1).replace(/\s/g, "");
  const linked = await decodeLink(fragment, hello.peek()?.gallery ?? []);
  if (!linked) return false;
  dismissQuestion();
  await changing({ label: "the opening of the link" }, () => beginAsking(linked, newIdentity()));
  return true;
}

/** The entry then counts as the gallery's, or Back would open its link again and lead nowhere. */
function followAddress(fragment: string): Promise<boolean> {
  history.replaceState({ screen: "gallery" }, "");
  return followLink(fragment);
}

function replaceEntry(state: unknown, address?: string): void {
  try {
    history.replaceState(state, "", address);
  } catch {
    // A page in a sandboxed frame has no address of its own.
  }
}

async function write(): Promise<void> {
  const document = latest.peek();
  // The link of a replay would lead to another run.
  if (document && screen.peek() === "run")
    written = document.run.isReplay ? "" : await fragmentOf(document);
  const fragment = screen.peek() === "run" ? written : "";
  if (fragment === location.hash) return;
  replaceEntry(
    history.state,
    location.href.replace(/#.*|$/, () => fragment),
  );
}

const shelfKey = computed(() => (openEntry.value?.unstored ? undefined : openEntry.value?.row.key));

function keepAddress(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  effect(() => {
    const shown = screen.value;
    if (!latest.value || (timer && shown === "run")) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = undefined;
      write().catch(report);
    }, writeMilliseconds);
  });
  effect(() => {
    if (screen.value === "run") replaceEntry({ screen: "run", shelfKey: shelfKey.value });
  });
  addEventListener("hashchange", ({ newURL }) => {
    const fragment = new URL(newURL).hash;
    const isVisit = history.state !== null;
    if (isVisit && (fragment === written || screen.peek() !== "run")) return;
    (isVisit ? followLink : followAddress)(fragment).catch(report);
  });
}

/** Opens what was open before a reload, or else what the address holds. False if neither. Call it once. */
export async function openAddress(): Promise<boolean> {
  const key = (history.state as { shelfKey?: string } | null)?.shelfKey;
  keepAddress();
  if (key !== undefined) await readShelf();
  const entry = shelf.peek().find(({ row }) => row.key === key);
  if (!entry) return followAddress(location.hash);
  history.replaceState({ screen: "gallery" }, "");
  await openFromShelf(entry);
  return true;
}
