// Opens what the user drops or picks.
import { EngineError } from "../engine/client";
import { Attachments } from "../engine/envelope";
import type { Assignment, FileKind, Recipe } from "../engine/protocol";
import {
  ask,
  capture,
  changing,
  draft,
  giveFile,
  givenFiles,
  ground,
  hello,
  newIdentity,
  nextStart,
  recipe,
  screen,
  setStaged,
  setup,
  sideTab,
  startAgain,
  toast,
  warnings,
} from "../state";
import { openTracks } from "../tracks/state";
import { namesFile, usesFile } from "./kinds";
import { askForSpecies, beginAsking, dismissQuestion, question } from "./questions";

/** A file travels in one message. */
const maxFileBytes = 100_000_000;

interface Dropped {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  kind: FileKind | null;
  namesSpecies: boolean;
}

const plurals: Record<FileKind, string> = {
  scenario: "scenarios",
  edits: "logs of edits",
  map: "maps",
  terrain: "terrains",
  start: "start files",
  pattern: "patterns",
  rules: "files of rules",
  script: "scripts",
};

async function decode(name: string, bytes: Uint8Array): Promise<string> {
  const attachments = new Attachments();
  return (await ask("decode", { name, bytes: attachments.add(bytes) }, attachments)).text;
}

async function read(file: File): Promise<Dropped> {
  const { name, size } = file;
  if (size > maxFileBytes)
    throw new Error(
      `${name} has ${Math.ceil(size / 1e6)} MB. The studio opens files of up to ${maxFileBytes / 1e6} MB.`,
    );
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${name} cannot be read. If it is a folder, drop the files in it.`);
  });
  const bytes = new Uint8Array(buffer);
  if (bytes.length === 0) throw new Error(`${name} is empty.`);
  const attachments = new Attachments();
  const found = await ask("identify", { name, bytes: attachments.add(bytes) }, attachments);
  return { name, bytes, ...found };
}

function only(files: readonly Dropped[], kind: FileKind): Dropped | undefined {
  const found = files.filter((file) => file.kind === kind);
  if (found.length > 1)
    throw new Error(
      `${found.map((file) => file.name).join(" and ")} are ${plurals[kind]}. Open one at a time.`,
    );
  return found[0];
}

/** Where a file goes that the scenario does not name; null if the user would rather not say. */
async function pathFor(file: Dropped): Promise<string | null> {
  if (file.kind === "map") return "obstacles.map";
  if (file.kind === "terrain") return "terrain.heights";
  if (file.kind === "pattern") {
    if (ground.peek()?.hasCells) return "life.pattern";
    throw new Error(
      `${file.name} is a pattern of cells, and this scenario has no board. Open Two-species Life from the gallery first.`,
    );
  }
  const names = setup.peek()?.species.map((species) => species.name) ?? [];
  if (names.length === 1 || file.namesSpecies) return "species.*.start.file";
  const species = await askForSpecies(file.name, names);
  return species === null ? null : `species.${species}.start.file`;
}

/** Only the scenario's text can say whose these are. */
function refuseUnnamedCode({ name, kind }: Dropped): void {
  if (kind === "rules")
    throw new Error(
      `${name} holds rules. To use them, write include = ["${name}"] at the top of the scenario, and drop it again.`,
    );
  if (kind === "script")
    throw new Error(
      `${name} is a script. To use it, write script_file = "${name}" in a species' table, and drop it again.`,
    );
}

/** A pattern takes the place of painted cells, and a start file of the counts set over the last. */
function withFiles(next: Recipe, files: Dropped[], sets: Assignment[]): Recipe {
  const has = (wanted: FileKind) => files.some(({ kind }) => kind === wanted);
  const kept = next.sets.filter(
    ({ path }) => !has("start") || !path.startsWith("events.start_count."),
  );
  return { ...next, sets: [...kept, ...sets], painted: has("pattern") ? [] : next.painted };
}

/** False if the user gives up. */
async function restartWith(unnamed: Dropped[]): Promise<boolean> {
  const sets: Assignment[] = [];
  for (const file of unnamed) {
    const path = await pathFor(file);
    if (path === null) return false;
    sets.push({ path, value: file.name });
  }
  const uses = unnamed.map(({ name, kind }) => `${name} as its ${kind ?? ""}`).join(" and ");
  const alter = (next: Recipe) => withFiles(next, unnamed, sets);
  await startAgain(sets.length > 0 ? alter : undefined).catch((error: unknown) => {
    if (!(error instanceof EngineError) || !uses) throw error;
    throw new Error(`The scenario cannot take ${uses}.\n${error.message}`);
  });
  toast(`The run starts again with ${uses || "the new files"}.`);
  return true;
}

async function replay(start: Recipe, log: Dropped, isAnother: boolean): Promise<boolean> {
  const edits = await decode(log.name, log.bytes);
  const another = isAnother ? newIdentity() : undefined;
  const opened = await beginAsking({ ...start, edits }, another).catch((error: unknown) => {
    if (!(error instanceof EngineError)) throw error;
    throw new Error(error.message.replace(/^edits\.toml/, () => log.name));
  });
  if (opened) toast(`Play to replay the edits of ${log.name}.`);
  return opened;
}

/** False if the user gives up. */
async function use(scenario: Recipe | null, unnamed: Dropped[], log: Dropped | undefined) {
  if (scenario && log && unnamed.length === 0) return replay(scenario, log, true);
  if (scenario && !(await beginAsking(scenario, newIdentity()))) return false;
  const needsRestart = unnamed.length > 0 || !(scenario ?? log);
  if (needsRestart && !(await restartWith(unnamed))) return false;
  if (!log) return true;
  // A log goes with the start of the present run, so the pending changes wait on.
  const { run, pending } = await capture();
  if (!(await replay(run.start, log, false))) return false;
  setStaged(pending);
  return true;
}

/** Whether only the editor's unapplied text asks for these files, so that the run can stay. */
function areForDraft(files: Dropped[]): boolean {
  const typed = { name: "", text: draft.peek() ?? "", sets: [] };
  return files.every((file) => namesFile(typed, file.name));
}

/** What a pattern is put into while no scenario is open. */
function boardFor(files: Dropped[]): Recipe | null {
  const life = hello.peek()?.gallery.find(({ name }) => name === "life");
  if (!life || recipe.peek() || !files.some(({ kind }) => kind === "pattern")) return null;
  return { name: life.name, text: life.text, sets: [] };
}

/** False if the user gives up. */
async function openAll(files: Dropped[]): Promise<boolean> {
  const scenarioFile = only(files, "scenario");
  const log = only(files, "edits");
  const inputs = files.filter((file) => file !== scenarioFile && file !== log);
  const scenario = scenarioFile
    ? {
        name: scenarioFile.name,
        text: await decode(scenarioFile.name, scenarioFile.bytes),
        sets: [],
      }
    : boardFor(files);
  const base = scenario ?? (recipe.peek() && (await nextStart()).next);

  const atHand = new Map([
    ...givenFiles.peek(),
    ...inputs.map(({ name, bytes }) => [name, bytes] as const),
  ]);
  const unnamed = inputs.filter((file) => !base || !usesFile(base, file.name, atHand));
  if (!scenario && unnamed.length === files.length && areForDraft(files)) {
    for (const { name, bytes } of files) await giveFile(name, bytes);
    toast("The editor's text can now be applied.");
    return true;
  }
  const unknown = unnamed.find((file) => file.kind === null);
  if (unknown)
    throw new Error(
      `The studio cannot open ${unknown.name}. It takes a scenario or a log of edits (.toml), a map (.png, .map), terrain (.asc, .tif), tracks or start positions (.csv, .npy, .npz, .h5) and patterns of cells (.rle, .cells, .lif).`,
    );
  if (!base)
    throw new Error(
      `Open a scenario first, and then add ${files.map((file) => file.name).join(" and ")} to it.`,
    );
  for (const file of unnamed) refuseUnnamedCode(file);
  for (const kind of ["map", "terrain", "start", "pattern"] as const) only(unnamed, kind);

  for (const { name, bytes } of inputs) await giveFile(name, bytes);
  if (!(await use(scenario, unnamed, log))) return false;
  // That is where a warning stands, such as of rows that were left out.
  if (warnings.peek().length > 0) sideTab.value = "controls";
  return true;
}

/** On a run's screen, a single table or array is where the run starts from. */
function areTracks(files: Dropped[]): boolean {
  const isPacked = (file: Dropped) => /\.(npz|h5|hdf5)$/i.test(file.name);
  const isTable = ({ kind, name }: Dropped) => kind === "start" || (!kind && /\.txt$/i.test(name));
  const tracks = files.filter((file) => isPacked(file) || isTable(file));
  if (tracks.length === 0 || files.some((file) => file.kind && !isTable(file))) return false;
  const own = recipe.peek();
  if (own && tracks.some(({ name }) => usesFile(own, name, givenFiles.peek()))) return false;
  if (screen.peek() !== "run") return true;
  return !areForDraft(tracks) && (tracks.length > 1 || tracks[0]?.kind !== "start");
}

/** Rejects with a message for the user. */
export async function openFiles(files: readonly File[], asTracks = false): Promise<void> {
  const dropped: Dropped[] = [];
  for (const file of files) dropped.push(await read(file));
  if (dropped.length === 0) return;

  const asked = question.peek();
  if (asked?.kind === "file" && !dropped.some(({ kind }) => kind === "scenario")) {
    // A single file stands in for the missing one, whatever it is called.
    for (const { name, bytes } of dropped)
      await giveFile(dropped.length === 1 ? asked.file : name, bytes);
    asked.answer(true);
    return;
  }
  dismissQuestion();
  if (asTracks || areTracks(dropped)) return openTracks(dropped);
  const label = `the opening of ${dropped.map(({ name }) => name).join(" and ")}`;
  // A scenario alone is still in its file.
  const isWork = dropped.some(({ kind }) => kind !== "scenario");
  await changing({ label, isWork }, () => openAll(dropped));
}
