// The documents that the user has worked on. What the browser cannot store stays in memory.
import { computed, signal } from "@preact/signals";
import { filesUsed } from "../files/kinds";
import { draft, identity, newIdentity, type StudioDocument } from "./document";
import { givenFiles } from "./engine";
import { resultOf, type ShelfFiles, type ShelfRow, shelfVersion, withStores } from "./storage";
import { toast } from "./toasts";
import { oneAtATime } from "./turns";

export type { ShelfRow };

export interface ShelfEntry {
  row: ShelfRow;
  /** Its files, if the browser has not stored this state of it. */
  unstored?: ShelfFiles;
}

/** The newest first. */
export const shelf = signal<readonly ShelfEntry[]>([]);

/** A document's row, and what this page last knew to be stored there. */
interface Place {
  key: string;
  savedAt?: number;
  files?: ShelfFiles;
}

/** By the document's id. */
const places = new Map<number, Place>();

export const openEntry = computed(() => {
  const { id } = identity.value;
  return shelf.value.find(({ row }) => row.key === places.get(id)?.key);
});

export const hasUnstoredWork = () => shelf.peek().some(({ unstored }) => unstored);

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const entryAt = (key: string) => shelf.peek().find(({ row }) => row.key === key);

function replace(key: string, entry?: ShelfEntry): void {
  const others = shelf.peek().filter(({ row }) => row.key !== key);
  shelf.value = (entry ? [...others, entry] : others).sort((a, b) => b.row.savedAt - a.row.savedAt);
}

const inOrder = oneAtATime();

/** Also finds what other tabs have stored. Never rejects. */
export function readShelf(): Promise<void> {
  return inOrder(async () => {
    const rows = await withStores("readonly", ({ scenarios }) =>
      resultOf<ShelfRow[]>(scenarios.getAll()),
    ).catch(() => []); // told of when there is something to keep
    const inMemory = shelf.peek().filter(({ unstored }) => unstored);
    const stored = rows.filter(({ key }) => !inMemory.some(({ row }) => row.key === key));
    shelf.value = [...inMemory, ...stored.map((row) => ({ row }))].sort(
      (a, b) => b.row.savedAt - a.row.savedAt,
    );
  });
}

const areSame = (some: ShelfFiles, others: ShelfFiles) =>
  some.length === others.length &&
  some.every(({ name, bytes }, at) => name === others[at]?.name && bytes === others[at].bytes);

/** If another tab has changed the row meanwhile, that stays, and this becomes a second one. */
async function store(place: Place, wanted: ShelfRow, files: ShelfFiles): Promise<ShelfRow> {
  const row = await withStores("readwrite", async (stores) => {
    const old = await resultOf<ShelfRow | undefined>(stores.scenarios.get(place.key));
    const isOwn = old !== undefined && old.savedAt === place.savedAt;
    const key = old && !isOwn ? newKey() : place.key;
    if (!isOwn || !place.files || !areSame(place.files, files)) stores.files.put(files, key);
    const written = { ...wanted, key, name: old?.name ?? wanted.name };
    stores.scenarios.put(written);
    return written;
  });
  Object.assign(place, { key: row.key, savedAt: row.savedAt, files });
  return row;
}

async function shelve(document: StudioDocument, place: Place): Promise<void> {
  const { title, recipe, run, pending, draft } = document;
  const recipes = [recipe, run.start, { name: "", text: draft ?? "", sets: [] }];
  const used = filesUsed(recipes, document.files);
  const files = [...document.files]
    .filter(([name]) => used.includes(name))
    .map(([name, bytes]) => ({ name, bytes }));
  const { key } = place;
  const name = entryAt(key)?.row.name ?? null;
  const savedAt = Date.now();
  const row = { version: shelfVersion, key, savedAt, title, name, recipe, run, pending, draft };
  try {
    const stored = await store(place, row, files);
    if (entryAt(key)?.unstored) replace(key);
    replace(stored.key, { row: stored });
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!hasUnstoredWork()) {
      const cause = isFull ? "The browser's storage is full" : "This browser stores nothing here";
      toast(`${cause}, so your work lasts only while this page is open. Save it.`, "error");
    }
    replace(key, { row, unstored: files });
  }
}

async function erase({ key, savedAt }: Place): Promise<void> {
  await withStores("readwrite", async ({ scenarios, files }) => {
    const old = await resultOf<ShelfRow | undefined>(scenarios.get(key));
    if (savedAt !== undefined && old?.savedAt !== savedAt) return;
    scenarios.delete(key);
    files.delete(key);
  }).catch((error: unknown) => {
    if (!entryAt(key)?.unstored) throw error;
  });
  replace(key);
}

/** For a document that another takes the place of. */
export async function putAway(document: StudioDocument): Promise<void> {
  await keep(document);
  const entry = entryAt(places.get(document.id)?.key ?? "");
  if (entry && !entry.unstored)
    toast(`${entry.row.name ?? entry.row.title} is kept at the top of the gallery.`);
}

/** One whose work is all undone leaves the shelf, unless it has a name. Never rejects. */
export function keep(document: StudioDocument): Promise<void> {
  return inOrder(async () => {
    const place = places.get(document.id) ?? { key: newKey() };
    const entry = entryAt(place.key);
    if (document.hasWork || entry?.row.name) {
      places.set(document.id, place);
      await shelve(document, place);
    } else if (entry) await erase(place).catch(() => undefined);
  });
}

export function removeFromShelf(key: string): Promise<void> {
  if (openEntry.peek()?.row.key === key) {
    identity.value = newIdentity();
    draft.value = null;
  }
  return inOrder(() => erase({ key }));
}

export function rename(key: string, name: string | null): Promise<void> {
  return inOrder(async () => {
    const entry = entryAt(key);
    if (!entry) return;
    await withStores("readwrite", async ({ scenarios }) => {
      const old = await resultOf<ShelfRow | undefined>(scenarios.get(key));
      if (old) scenarios.put({ ...old, name });
    }).catch((error: unknown) => {
      if (!entry.unstored) throw error;
    });
    replace(key, { ...entry, row: { ...entry.row, name } });
  });
}

/** With the files that are at hand, and its own in place of those with the same names. */
export async function documentOf({ row, unstored }: ShelfEntry): Promise<StudioDocument> {
  const { version, key, savedAt, title, recipe, run, pending, draft } = row;
  if (version !== shelfVersion)
    throw new Error(
      `${row.name ?? title} has format ${version}, and this throng reads format ${shelfVersion}. Open it with a later release.`,
    );
  const own =
    unstored ??
    (await withStores("readonly", ({ files }) => resultOf<ShelfFiles | undefined>(files.get(key))));
  // One that was open before is the same document to Undo.
  const [id = newIdentity().id] = [...places].find(([, place]) => place.key === key) ?? [];
  if (!unstored) places.set(id, { key, savedAt, files: own });
  const files = new Map(givenFiles.peek());
  for (const { name, bytes } of own ?? []) files.set(name, bytes);
  return { id, hasWork: true, title, recipe, run, pending, draft, tried: null, files };
}
