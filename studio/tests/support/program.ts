// The built `throng`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const program = path.resolve(
  process.env.THRONG_PROGRAM ??
    fileURLToPath(new URL("../../../build/release/throng", import.meta.url)),
);

/** The standard output of a command that must succeed. */
export async function throng(args: string[], folder?: string): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: folder })).stdout;
}

export async function builtIns(): Promise<string[]> {
  const [scenarios = ""] = (await throng(["list"])).split("\nExperiments for");
  return scenarios.match(/^[a-z][\w-]+(?= {2})/gm) ?? [];
}

export interface Server {
  address: string;
  /** As by Ctrl-C. Fails if the server had died, or does not end cleanly. */
  stop(): Promise<void>;
}

export async function serve(args: string[], folder?: string, command = "studio"): Promise<Server> {
  const child = spawn(program, [command, "--no-open", ...args], { cwd: folder });
  let complaints = "";
  child.stderr.on("data", (text: Buffer) => (complaints += text.toString()));
  const ended = once(child, "close");
  const failure = () =>
    new Error(`throng ${command} ended with ${child.exitCode ?? child.signalCode}: ${complaints}`);
  const address = await new Promise<string>((resolve, reject) => {
    // `dis` keeps standard output for its summary.
    createInterface(command === "dis" ? child.stderr : child.stdout).on("line", (line) => {
      const found = /http:\S+/.exec(line);
      if (found) resolve(found[0]);
    });
    ended.then(() => reject(failure()), reject);
  });
  return {
    address,
    async stop() {
      child.kill("SIGINT");
      await ended;
      if (child.exitCode !== 130) throw failure();
    },
  };
}
