import { signal } from "@preact/signals";
import {
  CircleStop,
  Download,
  FileText,
  Grid3x3,
  History,
  Image,
  Link,
  Table,
  Video,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { ask, ground, ownDocument, play, report, timeline, toast } from "../state";
import { Button, Menu, MenuItem } from "../ui";
import { capturePng, startRecording, type Recording } from "../view";
import { download, fileStem } from "./download";
import "./files.css";
import { LinkDialog, makeLink, type SharedLink } from "./LinkDialog";
import { makeReplay, ReplayDialog, type Replay } from "./ReplayDialog";

/** Outside the menu, which the gallery hides. */
const recording = signal<Recording | null>(null);

async function saveScenario(): Promise<void> {
  const { recipe, draft } = await ownDocument();
  download(`${fileStem(recipe.name)}.toml`, (await ask("write", recipe)).text, "application/toml");
  if (draft !== null) toast("Saved as it runs, without the editor's unapplied text.");
  if (recipe.painted?.length) toast("Saved without the painted cells. Save those as Cells.");
}

async function saveMetrics(): Promise<void> {
  download(`${fileStem()}-metrics.csv`, (await ask("save", { what: "metrics" })).text, "text/csv");
}

const stemAtStep = () => `${fileStem()}-step-${timeline.peek()?.step ?? 0}`;

async function saveCells(): Promise<void> {
  download(`${stemAtStep()}.rle`, (await ask("save", { what: "cells" })).text);
}

async function savePicture(): Promise<void> {
  download(`${stemAtStep()}.png`, await capturePng());
}

async function record(): Promise<void> {
  recording.value = startRecording();
  await play(true);
}

async function saveVideo(): Promise<void> {
  const ended = recording.peek();
  recording.value = null;
  const video = await ended?.stop();
  if (video) download(`${fileStem()}.${video.type.includes("mp4") ? "mp4" : "webm"}`, video);
}

const reporting = (action: () => Promise<void>) => () => void action().catch(report);

export function SaveMenu() {
  const [link, setLink] = useState<SharedLink | null>(null);
  const [replay, setReplay] = useState<Replay | null>(null);
  return (
    <>
      {recording.value && (
        <Button class="recording" look="outlined" icon={CircleStop} onClick={reporting(saveVideo)}>
          Stop and save video
        </Button>
      )}
      <Menu icon={Download} text="Save">
        <MenuItem icon={FileText} hint=".toml" onSelect={reporting(saveScenario)}>
          Scenario
        </MenuItem>
        <MenuItem icon={Link} onSelect={reporting(() => makeLink().then(setLink))}>
          Link
        </MenuItem>
        <MenuItem
          icon={History}
          hint="start and edits"
          onSelect={reporting(() => makeReplay().then(setReplay))}
        >
          Replay
        </MenuItem>
        <hr />
        <MenuItem icon={Image} hint=".png" onSelect={reporting(savePicture)}>
          Picture
        </MenuItem>
        <MenuItem
          icon={Video}
          hint="from now on"
          disabled={recording.value !== null}
          onSelect={reporting(record)}
        >
          Video
        </MenuItem>
        <MenuItem icon={Table} hint=".csv" onSelect={reporting(saveMetrics)}>
          Metrics
        </MenuItem>
        {ground.value?.hasCells && (
          <MenuItem icon={Grid3x3} hint=".rle" onSelect={reporting(saveCells)}>
            Cells
          </MenuItem>
        )}
      </Menu>
      {link && <LinkDialog link={link} onClose={() => setLink(null)} />}
      {replay && <ReplayDialog replay={replay} onClose={() => setReplay(null)} />}
    </>
  );
}
