import { computed } from "@preact/signals";
import { Code, FastForward, Pause, Play, RotateCcw, StepForward, Undo2 } from "lucide-preact";
import { reset, restartWithChanges } from "../controls/changes";
import { TimelineBar } from "../panels";
import {
  aside,
  goingFast,
  panelsShown,
  play,
  playing,
  report,
  seek,
  sideTab,
  speed,
  speeds,
  timeline,
} from "../state";
import { Button, Message } from "../ui";
import { setSpeed, singleStep, toggleFast, togglePlay, undoChange } from "./commands";
import "./transport.css";

export function Transport() {
  return (
    <div class="transport" role="group" aria-label="Run">
      <Button
        class="play"
        look="primary"
        icon={playing.value ? Pause : Play}
        label={playing.value ? "Pause" : "Play"}
        shortcut="Space"
        onClick={togglePlay}
      />
      <Button icon={StepForward} label="Single step" shortcut="S" onClick={singleStep} />
      <Button icon={RotateCcw} label="Reset" shortcut="R" onClick={reset} />
      <StepCount />
      <div class="transport-timeline">
        <TimelineBar />
      </div>
      <select
        class="speed"
        aria-label="Speed"
        title="Steps a second (, and .)"
        value={speed.value}
        onChange={(event) => setSpeed(Number(event.currentTarget.value))}
      >
        {speeds.map((choice) => (
          <option key={choice} value={choice}>
            {choice} {choice === 1 ? "step" : "steps"}/s
          </option>
        ))}
      </select>
      <Button
        icon={FastForward}
        label="Go fast"
        shortcut="F"
        pressed={goingFast.value}
        onClick={toggleFast}
      />
    </div>
  );
}

const digits = new Intl.NumberFormat("en-US");

function StepCount() {
  const { step = 0, playing = false, stepsPerSecond = 0 } = timeline.value ?? {};
  return (
    <div class="step-count">
      <span role="timer" aria-label="Step">
        <span class="soft">Step</span> <b>{digits.format(step)}</b>
      </span>
      {goingFast.value && playing && (
        <small class="soft">{digits.format(Math.round(stepsPerSecond))} a second</small>
      )}
    </div>
  );
}

const notice = computed(() => timeline.value?.notice ?? null);
const failed = computed(() => timeline.value?.failed ?? false);
const following = computed(() => {
  if (!timeline.value?.follows) return null;
  return timeline.value.reached === 0
    ? "Waiting for the distributed simulation to begin."
    : "This page follows a distributed simulation, and cannot change it.";
});

function showEditor(): void {
  panelsShown.value = true;
  sideTab.value = "editor";
}

/** Why play has paused by itself, and the ways on; or else that the run is not the page's own. */
export function PauseNotice() {
  const again = () => {
    (following.value ? seek(0) : restartWithChanges()).then(() => play(true)).catch(report);
  };
  return (
    <div class={failed.value ? "pause-notice failed" : "pause-notice"} role="status">
      {aside.value && (
        <div>
          <span>You are watching the comparison's run with {aside.value.watched}.</span>
          <Button icon={Undo2} onClick={undoChange}>
            Back to your run
          </Button>
        </div>
      )}
      {(notice.value ?? following.value) && (
        <div>
          <span>
            <Message text={notice.value ?? following.value ?? ""} />
          </span>
          {failed.value && (
            <Button icon={Code} onClick={showEditor}>
              Edit
            </Button>
          )}
          {notice.value && (
            <Button icon={RotateCcw} onClick={again}>
              Again
            </Button>
          )}
          {!following.value && (
            <Button icon={Play} onClick={togglePlay}>
              Go on
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
