import { EngineError, type Client } from "../../engine/client";
import { recipeOf, trialsOf, type Plan, type Run } from "./study";

export type TrialEngine = Pick<Client, "ask" | "close">;

export interface Pool {
  size: number;
  open: () => Promise<TrialEngine>;
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/**
 * Runs the plan's trials, and hands over each as it ends. An engine that dies fails only its own
 * trial. Rejects if trials are left and no engine will start.
 */
export async function runTrials(
  plan: Plan,
  pool: Pool,
  stop: AbortSignal,
  take: (run: Run) => void,
): Promise<void> {
  const waiting = trialsOf(plan);
  const stopped = () => stop.aborted;

  async function useEngine(engine: TrialEngine): Promise<void> {
    while (!stopped()) {
      const trial = waiting.shift();
      if (!trial) return;
      try {
        const request = {
          ...recipeOf(plan, trial),
          replicate: 0,
          steps: plan.steps,
          varied: plan.path,
        };
        const { final, mean, events, undecided, hash } = await engine.ask("trial", request);
        take({ ...trial, result: { final, mean, events, undecided, hash } });
      } catch (error) {
        if (!stopped()) take({ ...trial, failure: messageOf(error) });
        if (!(error instanceof EngineError)) return;
      }
    }
  }

  async function work(): Promise<void> {
    while (waiting.length > 0 && !stopped()) {
      const engine = await pool.open();
      const close = () => engine.close();
      stop.addEventListener("abort", close);
      await useEngine(engine);
      stop.removeEventListener("abort", close);
      close();
    }
  }

  const workers = await Promise.allSettled(
    Array.from({ length: Math.min(pool.size, waiting.length) }, work),
  );
  const refused = workers.find((worker) => worker.status === "rejected");
  if (refused && waiting.length > 0 && !stopped())
    throw new Error(`No engine would start for the runs: ${messageOf(refused.reason)}`);
}
