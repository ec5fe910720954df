import { computed } from "@preact/signals";
import { Plots } from "../panels";
import { panelsShown, setup, sideTab } from "../state";
import { isPhone } from "../ui/phone";
import { Stage } from "../view";
import { RunHeader } from "./Header";
import { SidePanel } from "./SidePanel";
import { PauseNotice, Transport } from "./Transport";

const isOpen = computed(() => setup.value !== null);

export function RunScreen() {
  if (!isOpen.value) return null;
  return (
    <>
      <RunHeader />
      <main class="workspace" data-tab={panelsShown.value ? sideTab.value : undefined}>
        <div class="scene">
          <div class="stage-slot">
            <Stage />
          </div>
          <PauseNotice />
          <Transport />
          {!isPhone.value && (
            <div class="plots-slot" hidden={!panelsShown.value}>
              <Plots />
            </div>
          )}
        </div>
        <SidePanel />
      </main>
    </>
  );
}
