import { Download } from "lucide-preact";
import { ask, givenFiles, play } from "../state";
import { Button, Dialog } from "../ui";
import { CopyField } from "./CopyField";
import { download, fileStem } from "./download";
import { filesUsed } from "./kinds";

export interface Replay {
  start: { name: string; text: string };
  edits: { name: string; text: string };
  step: number;
  hash: string;
  files: string[];
}

/** Pauses the run, so that the files and the hash are of one step. */
export async function makeReplay(): Promise<Replay> {
  await play(false);
  const { step, hash } = await ask("hash", {});
  const start = await ask("save", { what: "start" });
  const edits = await ask("save", { what: "edits" });
  const quoted = start.text.split(/["']/);
  const pathOf = (name: string) =>
    quoted.find((text) => text.split(/[\\/]/).at(-1) === name) ?? name;
  return {
    start: { name: `${fileStem()}-start.toml`, text: start.text },
    edits: { name: `${fileStem()}-edits.toml`, text: edits.text },
    step,
    hash,
    files: filesUsed([{ name: "", text: start.text, sets: [] }], givenFiles.peek()).map(pathOf),
  };
}

export function ReplayDialog({ replay, onClose }: { replay: Replay; onClose: () => void }) {
  const { start, edits, step, hash, files } = replay;
  return (
    <Dialog title="Save a replay" onClose={onClose}>
      <div class="file-dialog">
        <p>
          Two files repeat this run exactly: its start, and the log of every edit that you made.
        </p>
        <div class="file-buttons">
          {[start, edits].map(({ name, text }) => (
            <Button
              key={name}
              look="outlined"
              icon={Download}
              onClick={() => download(name, text, "application/toml")}
            >
              {name}
            </Button>
          ))}
        </div>
        {files.length > 0 && (
          <p class="file-caution">
            The start needs {files.join(" and ")}, seen from its own folder.
          </p>
        )}
        <p>Drop both on a studio to watch it again, or run:</p>
        <CopyField
          label="Command"
          text={`throng run ${start.name} --replay ${edits.name} --steps ${step}`}
        />
        <p>
          At step {step}, the state has the hash <output aria-label="Hash">{hash}</output>
        </p>
      </div>
    </Dialog>
  );
}
