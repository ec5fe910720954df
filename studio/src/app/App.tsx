import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { DropZone } from "../files";
import { Gallery } from "../gallery/Gallery";
import { play, playing, report, screen, setup, useShortcuts } from "../state";
import { TracksScreen } from "../tracks/TracksScreen";
import "./app.css";
import { commandShortcuts, dialog } from "./commands";
import { GalleryHeader } from "./Header";
import { InfoDialog } from "./InfoDialog";
import { KeysDialog } from "./KeysDialog";
import { LostEngine, Toasts } from "./Messages";
import { RunScreen } from "./RunScreen";

/** All screens stay in place, so that each keeps its scrolling and whatever was typed. */
export function App() {
  useShortcuts(commandShortcuts);
  useSignalEffect(() => {
    const title = screen.value === "run" && setup.value?.title;
    document.title = title ? `${title} · throng` : "throng studio";
  });
  useSignalEffect(() => {
    if (screen.value !== "run" && playing.value) play(false).catch(report);
  });

  const close = () => (dialog.value = null);
  return (
    <div class="app">
      <LostEngine />
      <div class="screens">
        <Screen name="gallery">
          <GalleryHeader />
          <main class="gallery-scroll">
            <Gallery />
          </main>
        </Screen>
        <Screen name="run">
          <RunScreen />
        </Screen>
        <Screen name="tracks">
          <TracksScreen />
        </Screen>
      </div>
      <DropZone />
      <Toasts />
      {dialog.value === "info" && <InfoDialog onClose={close} />}
      {dialog.value === "keys" && <KeysDialog onClose={close} />}
    </div>
  );
}

function Screen({ name, children }: { name: typeof screen.value; children: ComponentChildren }) {
  const element = useRef<HTMLDivElement>(null);
  const shown = screen.value === name;
  // The focus would otherwise stay behind, on something hidden.
  useEffect(() => {
    if (shown && !document.querySelector("dialog[open]")) element.current?.focus();
  }, [shown]);
  return (
    <div ref={element} class={`screen ${name}-screen`} inert={!shown} tabIndex={-1}>
      {children}
    </div>
  );
}
