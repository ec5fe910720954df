import { FolderOpen, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { report } from "../state";
import { Button, Dialog, Icon, Message } from "../ui";
import { followLink } from "./address";
import "./files.css";
import { pickFiles } from "./OpenButton";
import { openDropped } from "./folders";
import { dismissQuestion, question, type Question } from "./questions";

function Ask({ asked }: { asked: Question }) {
  if (asked.kind === "file")
    return (
      <Dialog title="A file is missing" onClose={dismissQuestion}>
        <div class="file-dialog">
          <p>
            {asked.scenario} needs <strong>{asked.file}</strong>. Drop that file here, or choose it.
          </p>
          {asked.problem && (
            <p class="error" role="alert">
              That file does not do. <Message text={asked.problem} />
            </p>
          )}
          <div class="file-buttons">
            <Button look="primary" icon={FolderOpen} onClick={() => pickFiles("")}>
              Choose the file
            </Button>
          </div>
        </div>
      </Dialog>
    );
  return (
    <Dialog title="Whose positions are these?" onClose={dismissQuestion}>
      <div class="file-dialog">
        <p>
          {asked.file} has no column <code>species</code>. Choose the species that starts from it.
        </p>
        <div class="file-buttons">
          {asked.choices.map((species) => (
            <Button key={species} look="outlined" onClick={() => asked.answer(species)}>
              {species}
            </Button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

/** Takes files that are dropped anywhere on the page, and links that are pasted outside a field. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    // Captured, or the editor would insert a dropped file's text.
    const options = { capture: true, signal: listening.signal };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setHovering(event.type === "dragover");
      if (event.type === "drop") openDropped(event.dataTransfer).catch(report);
    };
    const onLeave = (event: DragEvent) => {
      if (!event.relatedTarget) setHovering(false);
    };
    const onPaste = ({ target, clipboardData }: ClipboardEvent) => {
      if (target instanceof Element && target.closest("input, textarea, [contenteditable]")) return;
      const text = clipboardData?.getData("text") ?? "";
      if (text.includes("#v=")) followLink(text).catch(report);
    };
    addEventListener("dragover", onDrag, options);
    addEventListener("drop", onDrag, options);
    addEventListener("dragleave", onLeave, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, []);

  if (question.value) return <Ask asked={question.value} />;
  if (!hovering) return null;
  return (
    <div class="drop-zone">
      <div>
        <Icon of={Upload} size={32} />
        <h2>Drop to open</h2>
        <p class="soft">
          A scenario, tracks, a map, terrain, start positions, a pattern or a log of edits
        </p>
      </div>
    </div>
  );
}
