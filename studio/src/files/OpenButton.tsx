import { FileUp, Film, FolderOpen, Link } from "lucide-preact";
import { useState } from "preact/hooks";
import { messageOf, report } from "../state";
import { Button, Dialog, Menu, MenuItem } from "../ui";
import { followLink } from "./address";
import "./files.css";
import { fileEndings } from "./kinds";
import { openFiles } from "./openFiles";

/** Held, since Safari forgets a field that nothing refers to while its dialog is open. */
let picker: HTMLInputElement | undefined;

export function pickFiles(accept: string, asTracks = false): void {
  picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  // iPadOS grays out every ending that it does not know, such as .toml.
  if (!matchMedia("(pointer: coarse)").matches) picker.accept = accept;
  picker.onchange = () => void openFiles([...(picker?.files ?? [])], asTracks).catch(report);
  picker.click();
}

function OpenLinkDialog({ onClose }: { onClose: () => void }) {
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    followLink(link).then(
      (found) => (found ? onClose() : setProblem("This holds no scenario. A link has #v=1 in it.")),
      (error: unknown) => setProblem(messageOf(error)),
    );
  };
  return (
    <Dialog title="Open a link" onClose={onClose}>
      <form class="file-dialog" onSubmit={submit}>
        <p>A link from any throng studio works here, whichever address it starts with.</p>
        <div class="file-row">
          <input
            aria-label="Link"
            autofocus
            value={link}
            onInput={(event) => setLink(event.currentTarget.value)}
          />
          <Button look="primary" type="submit">
            Open
          </Button>
        </div>
        {problem && (
          <p class="error" role="alert">
            {problem}
          </p>
        )}
      </form>
    </Dialog>
  );
}

export function OpenButton() {
  const [askingForLink, setAskingForLink] = useState(false);
  return (
    <>
      <Menu icon={FolderOpen} text="Open">
        <MenuItem icon={FileUp} hint="scenario, map, log…" onSelect={() => pickFiles(fileEndings)}>
          Files
        </MenuItem>
        <MenuItem icon={Film} hint="to play and measure" onSelect={() => pickFiles("", true)}>
          Tracks
        </MenuItem>
        <MenuItem icon={Link} onSelect={() => setAskingForLink(true)}>
          Link
        </MenuItem>
      </Menu>
      {askingForLink && <OpenLinkDialog onClose={() => setAskingForLink(false)} />}
    </>
  );
}
