// The page's own engine, and the files that every engine is given.
import { signal } from "@preact/signals";
import { Client, EngineLost, type Fields, type Result } from "../engine/client";
import { connect } from "../engine/connect";
import { Attachments } from "../engine/envelope";
import type { Requests } from "../engine/protocol";
import { isPng } from "../files/kinds";
import { decodePng } from "../files/png";

export const hello = signal<Result<"hello"> | null>(null);

/** Why the engine is gone, if it is. */
export const lost = signal<string | null>(null);

export type Files = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

/** The bytes of the maps and tables that the user has given, by name. */
export const givenFiles = signal<Files>(new Map());

let client: Client | null = null;

/** Asks the page's own engine. Rejects with an EngineError or EngineLost. */
export function ask<Type extends keyof Requests>(
  type: Type,
  fields: Fields<Type>,
  attachments?: Attachments,
): Promise<Result<Type>> {
  if (!client) return Promise.reject(new EngineLost("The engine has not started."));
  return client.ask(type, fields, attachments);
}

/** Starts the page's own engine, or a new one in place of one that was lost. */
export async function startEngine(): Promise<void> {
  const started = await openEngine();
  client?.close();
  client = started;
  client.onlost = (reason) => (lost.value = reason);
  hello.value = await client.ask("hello", {});
  lost.value = null;
}

/** A further engine, which has all the given files. Close it when done. */
export async function openEngine(): Promise<Client> {
  const opened = new Client(await connect());
  for (const [name, bytes] of givenFiles.peek()) {
    await opened.ask("file", ...(await fileRequest(name, bytes)));
  }
  return opened;
}

/** Hands a map or table to the page's engine, and to all that are opened later. */
export async function giveFile(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  await ask("file", ...(await fileRequest(name, bytes)));
  givenFiles.value = new Map(givenFiles.peek()).set(name, bytes);
}

/** Leaves the engines with these files and no others. */
export async function setFiles(files: Files): Promise<void> {
  for (const name of givenFiles.peek().keys()) {
    if (files.has(name)) continue;
    await ask("file", { name });
    givenFiles.value = new Map([...givenFiles.peek()].filter(([other]) => other !== name));
  }
  for (const [name, bytes] of files)
    if (givenFiles.peek().get(name) !== bytes) await giveFile(name, bytes);
}

async function fileRequest(
  name: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<[Fields<"file">, Attachments]> {
  const attachments = new Attachments();
  const fields: Fields<"file"> = { name, bytes: attachments.add(bytes) };
  if (hello.peek()?.engine === "wasm" && isPng(bytes)) {
    const { width, height, pixels } = await decodePng(name, bytes);
    fields.image = { width, height, pixels: attachments.add(pixels) };
  }
  return [fields, attachments];
}
