import { TracksHeader } from "../app/Header";
import { ControlRow } from "../controls/ControlRow";
import { controlAt } from "../controls/values";
import { controlsByPath, messageOf, recipe, screen, setup } from "../state";
import { Message } from "../ui";
import { FilmCharts } from "./FilmCharts";
import { FilmTransport, Pane } from "./Player";
import { ReadingForm } from "./ReadingForm";
import {
  film,
  fishModels,
  isBusy,
  isLaid,
  layFishModel,
  model,
  modelProblem,
  problem,
  source,
} from "./state";
import "./tracks.css";

const ownRun = "(your run)";

function Remarks({ error, warnings = [] }: { error: string | null; warnings?: string[] }) {
  return (
    <>
      {error && (
        <p class="error" role="alert">
          <Message text={error} />
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          <Message text={warning} />
        </p>
      ))}
    </>
  );
}

/** The main parameters of the open scenario, and those that its `[fit]` names. */
function ModelControls() {
  const { mainControls = [], fitControls = [] } = setup.value ?? {};
  const paths = fitControls.length > 0 ? fitControls : mainControls;
  return (
    <div class="main-controls">
      {paths.map((path) => {
        const control = controlAt(controlsByPath.value, path);
        return control && <ControlRow key={path} control={control} standalone />;
      })}
    </div>
  );
}

function ModelChoice() {
  const choose = (select: HTMLSelectElement) => {
    const name = select.value;
    select.value = isLaid.peek() ? ownRun : "";
    if (name === "" || name === ownRun) isLaid.value = name === ownRun;
    else layFishModel(name).catch((error: unknown) => (modelProblem.value = messageOf(error)));
  };
  return (
    <section class="side-section" aria-busy={isBusy.value}>
      <label class="model-choice">
        <h2>Lay a model beside it</h2>
        <select
          value={isLaid.value ? ownRun : ""}
          onChange={(event) => choose(event.currentTarget)}
        >
          <option value="">None</option>
          {setup.value && <option value={ownRun}>Your run: {recipe.value?.name}</option>}
          <optgroup label="Set up as the film">
            {fishModels.value.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </optgroup>
        </select>
      </label>
      <Remarks error={modelProblem.value} warnings={model.value?.warnings} />
      {isLaid.value && screen.value === "tracks" && <ModelControls />}
    </section>
  );
}

export function TracksScreen() {
  if (!source.value) return null;
  const [real, simulated] = [film.value, model.value];
  return (
    <>
      <TracksHeader title={source.value.name} />
      <main class="tracks">
        <div class="tracks-view">
          <Remarks error={problem.value} warnings={real?.warnings} />
          {!real && !problem.value && <p class="soft">Reading…</p>}
          {real && (
            <>
              <div class="film-panes">
                <Pane filmed={real} title="the film" color="--series-1" />
                {simulated && <Pane filmed={simulated} title="the model" color="--series-2" />}
              </div>
              <FilmTransport filmed={real} />
              <FilmCharts plots={(simulated ?? real).plots} />
            </>
          )}
        </div>
        <div class="tracks-side">
          {real && <ModelChoice />}
          {real && (
            <section class="side-section">
              <h2>What was read</h2>
              <dl>
                {real.facts.map(([name, text]) => (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>{text}</dd>
                  </div>
                ))}
              </dl>
            </section>
          )}
          <section class="side-section">
            <h2>How to read it</h2>
            <ReadingForm key={source.value} />
          </section>
        </div>
      </main>
    </>
  );
}
