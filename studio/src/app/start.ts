import type { Startup } from "../engine/protocol";
import { openAddress } from "../files";
import { giveFile, lost, messageOf, open, play, report, startEngine } from "../state";

/** Starts the engine, and opens what the address or else the page itself holds. */
export async function start(): Promise<void> {
  try {
    await startEngine();
  } catch (error) {
    lost.value = messageOf(error);
    return;
  }
  await openFirst().catch(report);
}

async function openFirst(): Promise<void> {
  const json = document.getElementById("startup")?.textContent ?? "null";
  const startup = JSON.parse(json) as Startup | null;
  for (const { name, base64 } of startup?.files ?? []) {
    await giveFile(
      name,
      Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
    );
  }
  if (await openAddress()) return;
  if (!startup?.recipe) return;
  await open({ ...startup.recipe, edits: startup.edits ?? undefined });
  if (startup.follows) await play(true);
}
