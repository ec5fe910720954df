// What opening a file may have to ask of the user. DropZone shows the question.
import { signal } from "@preact/signals";
import { EngineError } from "../engine/client";
import type { Recipe } from "../engine/protocol";
import { open, type OpenOptions } from "../state";

export type Question =
  | { kind: "file"; scenario: string; file: string; answer: (given: boolean) => void }
  | { kind: "species"; file: string; choices: string[]; answer: (species: string | null) => void };

export const question = signal<Question | null>(null);

export function dismissQuestion(): void {
  const asked = question.peek();
  if (asked?.kind === "file") asked.answer(false);
  else asked?.answer(null);
}

function pose<Answer>(make: (answer: (given: Answer) => void) => Question): Promise<Answer> {
  dismissQuestion();
  return new Promise((resolve) => {
    question.value = make((given) => {
      question.value = null;
      resolve(given);
    });
  });
}

export function askForSpecies(file: string, choices: string[]): Promise<string | null> {
  return pose((answer) => ({ kind: "species", file, choices, answer }));
}

/** Asks for each file that `act` fails for want of, and tries again. null if the user declines. */
export async function askingForFiles<Result>(
  scenario: string,
  act: () => Promise<Result>,
): Promise<Result | null> {
  for (;;) {
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof EngineError) || error.missingFile === undefined) throw error;
      const file = error.missingFile.split(/[\\/]/).at(-1) ?? "";
      if (!(await pose<boolean>((answer) => ({ kind: "file", scenario, file, answer }))))
        return null;
    }
  }
}

/** As `open`, but asks for each file that the scenario lacks. False if the user declines. */
export async function openAsking(recipe: Recipe, options?: OpenOptions): Promise<boolean> {
  return (await askingForFiles(recipe.name, () => open(recipe, options))) !== null;
}
