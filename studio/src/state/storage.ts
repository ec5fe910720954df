// The shelf's rows in the browser's IndexedDB. Users keep them, so every version stays readable.
import type { Assignment, Recipe, RunRecord } from "../engine/protocol";

export const shelfVersion = 1;

/** In the store "scenarios". Every version has the fields up to `name`. */
export interface ShelfRow {
  version: number;
  key: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  title: string;
  /** The user's, in place of the title. */
  name: string | null;
  recipe: Recipe;
  run: RunRecord;
  pending: Assignment[];
  draft: string | null;
}

/** In the store "files", under the row's key. They are large, and seldom change. */
export type ShelfFiles = { name: string; bytes: Uint8Array<ArrayBuffer> }[];

export interface Stores {
  scenarios: IDBObjectStore;
  files: IDBObjectStore;
}

export function resultOf<Result>(request: IDBRequest): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as Result);
    request.onerror = () => reject(request.error ?? new Error("the request failed"));
  });
}

/** All of `use` is stored, or none. Rejects if the storage is barred or full. */
export async function withStores<Result>(
  mode: IDBTransactionMode,
  use: (stores: Stores) => Promise<Result>,
): Promise<Result> {
  const opening = indexedDB.open("throng-shelf");
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("scenarios", { keyPath: "key" });
    opening.result.createObjectStore("files");
  };
  const database = await resultOf<IDBDatabase>(opening);
  const transaction = database.transaction(["scenarios", "files"], mode);
  database.close(); // once the transaction has ended
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the storage gave up"));
  });
  const scenarios = transaction.objectStore("scenarios");
  const files = transaction.objectStore("files");
  return (await Promise.all([use({ scenarios, files }), ended]))[0];
}
