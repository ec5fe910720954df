// The tracks that were dropped, and the model beside them.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Result } from "../engine/client";
import { Attachments } from "../engine/envelope";
import type { TrackOptions } from "../engine/film";
import {
  ask,
  begin,
  changing,
  giveFile,
  givenFiles,
  goTo,
  hasTracks,
  hello,
  messageOf,
  newIdentity,
  nextStart,
  report,
  screen,
  setup,
  staged,
} from "../state";
import { type TrackFile, unpacked } from "./containers";

interface Source {
  name: string;
  files: TrackFile[];
  inWorld: boolean;
}

export const source = signal<Source | null>(null);
export const options = signal<TrackOptions>({});
export const film = signal<Result<"film"> | null>(null);
/** Why the tracks cannot be read with these options. */
export const problem = signal<string | null>(null);

/** Whether the open scenario is laid beside the film. */
export const isLaid = signal(false);
export const model = signal<Result<"filmModel"> | null>(null);
export const modelProblem = signal<string | null>(null);
export const isBusy = signal(false);

/** The built-in scenarios that take the film's tank, count and start. */
export const fishModels = computed(() =>
  (hello.value?.gallery ?? []).filter(({ text }) => text.includes("\n[fit]")),
);

/** A failure leaves the form, with which the user can mend it. */
export async function readTracks(chosen: TrackOptions): Promise<void> {
  const wanted = source.peek();
  if (!wanted) return;
  const attachments = new Attachments();
  const files = wanted.files.map(({ name, bytes }) => ({ name, bytes: attachments.add(bytes) }));
  const answer = await ask("film", { ...wanted, files, options: chosen }, attachments).catch(
    messageOf,
  );
  if (source.peek() !== wanted) return;
  const before = options.peek();
  batch(() => {
    options.value = chosen;
    problem.value = typeof answer === "string" ? answer : null;
    film.value = typeof answer === "string" ? null : answer;
    model.value = modelProblem.value = null;
    // A model was set up in the film's units and tank.
    if (["fps", "scale", "unit", "tank"].some((name) => before[name] !== chosen[name]))
      isLaid.value = false;
  });
}

export async function openTracks(files: TrackFile[], inWorld = false): Promise<void> {
  const first = files[0]?.name ?? "";
  const folder = first.includes("/") ? first.slice(0, first.indexOf("/")) : "";
  const name = files.length === 1 ? first : folder || `${files.length} files`;
  const inside = files.map((file) => ({
    ...file,
    name: file.name.slice(folder ? folder.length + 1 : 0),
  }));
  const plain = unpacked(inside);
  batch(() => {
    hasTracks.value = true;
    source.value = { name, files: plain, inWorld };
    film.value = problem.value = null;
    options.value = {};
    isLaid.value = inWorld;
  });
  goTo("tracks");
  await readTracks({});
}

/** Opens a built-in fish model as the user's run, set up as the film is. */
export async function layFishModel(name: string): Promise<void> {
  const text = fishModels.peek().find((entry) => entry.name === name)?.text ?? "";
  const { sets, startName, startText } = await ask("stageFilm", { name, text, sets: [] });
  await changing({ label: `the opening of ${name}` }, async () => {
    await giveFile(startName, new TextEncoder().encode(startText));
    await begin({ name, text, sets }, newIdentity());
    return true;
  });
  isLaid.value = true;
  goTo("tracks");
}

/** While a slider is dragged, only its latest value is run. */
let isStale = false;

async function runModel(): Promise<void> {
  isStale = true;
  if (isBusy.peek()) return;
  isBusy.value = true;
  while (isStale) {
    isStale = false;
    const answer = await nextStart()
      .then(({ next }) => ask("filmModel", next))
      .catch(messageOf);
    batch(() => {
      modelProblem.value = typeof answer === "string" ? answer : null;
      model.value = typeof answer === "string" || !isLaid.peek() ? null : answer;
    });
  }
  isBusy.value = false;
}

effect(() => {
  const inputs = [film.value, setup.value, staged.value];
  if (!isLaid.value) model.value = modelProblem.value = null;
  else if (screen.value === "tracks" && inputs.every(Boolean)) void runModel();
});

const ownFilmName = computed(() => setup.value?.film?.split(/[\\/]/).at(-1) ?? "");

/** A scenario's `studio.film`, once the page has that file. */
const ownFilm = computed(() => givenFiles.value.get(ownFilmName.value));

ownFilm.subscribe((bytes) => {
  if (!bytes) return;
  // Opening the scenario ends by showing its run.
  const name = ownFilmName.peek();
  setTimeout(() => void openTracks([{ name, bytes }], true).catch(report));
});
