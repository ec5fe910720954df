// What opening a file may have to ask of the user. DropZone shows the question.
import { signal } from "@preact/signals";
import { EngineError } from "../engine/client";
import { begin, givenFiles, messageOf, setFiles } from "../state";

export type Question =
  | {
      kind: "file";
      scenario: string;
      file: string;
      /** What was wrong with the one that was given last. */
      problem?: string;
      answer: (given: boolean) => void;
    }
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

/**
 * Asks for each file that `act` fails for want of, and tries again. One that it then finds fault
 * with is taken back and asked for anew. null if the user declines.
 */
export async function askingForFiles<Result>(
  scenario: string,
  act: () => Promise<Result>,
): Promise<Result | null> {
  let file: string | undefined;
  for (;;) {
    let problem: string | undefined;
    try {
      return await act();
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (error.missingFile !== undefined) file = error.missingFile.split(/[\\/]/).at(-1) ?? "";
      else if (file && error.message.includes(file)) problem = messageOf(error);
      else throw error;
    }
    const asked = { kind: "file", scenario, file, problem } as const;
    await setFiles(new Map([...givenFiles.peek()].filter(([name]) => name !== asked.file)));
    if (!(await pose<boolean>((answer) => ({ ...asked, answer })))) return null;
  }
}

/** As `begin`, but asks for each file that the scenario lacks. False if the user declines. */
export async function beginAsking(...[start, another]: Parameters<typeof begin>): Promise<boolean> {
  return (await askingForFiles(start.name, () => begin(start, another))) !== null;
}
