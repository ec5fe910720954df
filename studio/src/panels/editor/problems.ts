// What the engine finds in the editor's text.
import { messageOf, recipe, timeline } from "../../state";
import { askToRevise } from "./apply";

export interface Problem {
  message: string;
  /** From 1, if the message names a place in the scenario's own text. */
  line?: number;
  column?: number;
}

export interface Findings {
  error: Problem | null;
  warnings: Problem[];
  /** Why the running world cannot take the text. */
  needsRestart: string | null;
}

export const noFindings: Findings = { error: null, warnings: [], needsRestart: null };

/** Of a message that may open with "FILE:LINE: " or "FILE:LINE:COLUMN: ". */
export function problemOf(message: string): Problem {
  const name = recipe.peek()?.name ?? "";
  const place = message.startsWith(name) && /^:(\d+):(?:(\d+):)?/.exec(message.slice(name.length));
  if (!place) return { message };
  return { message, line: Number(place[1]), column: place[2] ? Number(place[2]) : undefined };
}

export function refusal(error: unknown): Findings {
  return { ...noFindings, error: problemOf(messageOf(error)) };
}

export async function check(text: string, keepsSets: boolean): Promise<Findings> {
  try {
    const { warnings, needsRestart } = await askToRevise(text, keepsSets, true);
    const hasBegun = (timeline.peek()?.step ?? 0) > 0;
    return {
      error: null,
      warnings: warnings.map(problemOf),
      needsRestart: hasBegun ? needsRestart : null,
    };
  } catch (error) {
    return refusal(error);
  }
}
