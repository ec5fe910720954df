import { ChevronRight, RotateCcw } from "lucide-preact";
import { About } from "../gallery/About";
import { startAfresh, tryInRun } from "../gallery/trying";
import { Plots } from "../panels/plots/Plots";
import { controlsByPath, recipe, report, setup, warnings } from "../state";
import { Button, Icon, Message } from "../ui";
import { isPhone } from "../ui/phone";
import { AllControls } from "./AllControls";
import { discardStaged, reset, staged } from "./changes";
import { ControlRow } from "./ControlRow";
import "./controls.css";
import "./inputs.css";
import { isChanged } from "./original";
import { startSeed } from "./seed";
import { SeedRow } from "./SeedRow";
import { controlAt } from "./values";

/** The side panel's first tab. On a phone the sliders come first, and the plots below them. */
export function Controls() {
  if (!setup.value) return null;
  const { about, groups, mainControls } = setup.value;
  const controls = controlsByPath.value;
  const anyChanged = [...controls.values()].some(
    (control) => !control.name.endsWith("seed") && isChanged(control),
  );
  const advice = about && (
    <details class="side-section fold about-fold" open>
      <summary>
        <h2>What to watch</h2>
        <Icon of={ChevronRight} size={15} />
      </summary>
      <About text={about} onTry={tryInRun} />
    </details>
  );
  return (
    // Folds and slider ranges belong to one scenario.
    <div class="controls" key={recipe.value?.text}>
      {!isPhone.value && advice}
      {warnings.value.map((warning) => (
        <p key={warning} class="warning">
          <Message text={warning} />
        </p>
      ))}
      <section class="side-section main-section" aria-labelledby="main-controls">
        <div class="section-head">
          <h2 id="main-controls">Main controls</h2>
          {anyChanged && (
            <Button
              title="Starts again with the scenario's own values"
              onClick={() => void startAfresh().catch(report)}
            >
              Restore all
            </Button>
          )}
        </div>
        <div class="main-controls">
          {mainControls.map((path) => {
            const control = controlAt(controls, path);
            if (!control || path === startSeed.value.path) return null; // which has its own row
            return <ControlRow key={path} control={control} standalone />;
          })}
          <SeedRow />
        </div>
      </section>
      {isPhone.value && (
        <>
          <div class="plots-slot">
            <Plots />
          </div>
          {advice}
        </>
      )}
      <AllControls groups={groups} />
      <WaitingChanges />
    </div>
  );
}

function WaitingChanges() {
  const count = staged.value.size;
  if (count === 0) return null;
  return (
    <div class="waiting-changes">
      <span>{count === 1 ? "1 change waits" : `${count} changes wait`}</span>
      <Button onClick={discardStaged}>Discard</Button>
      <Button icon={RotateCcw} look="primary" onClick={reset}>
        Restart
      </Button>
    </div>
  );
}
