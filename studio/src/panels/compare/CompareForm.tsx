import { computed } from "@preact/signals";
import { FlaskConical, Play } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Comparison, Declaration, Setup, Value } from "../../engine/protocol";
import { aside, messageOf, report, timeline } from "../../state";
import { Button } from "../../ui";
import { chosenMeasure, compare, type Question } from "./comparison";
import { MeasureFields } from "./MeasureFields";
import { shortPath, type Measure } from "./study";
import { parseValues, suggestValues, typed } from "./values";
import { plural } from "./verdict";

const maxSeeds = 1000;
const lastStep = computed(() => (aside.value ?? timeline.value)?.lastStep ?? 0);
const eventList = computed(() =>
  JSON.stringify(timeline.value?.events.map((event) => event.name) ?? []),
);

interface Parameter {
  path: string;
  group: string;
  declaration: Declaration;
  value: Value;
}

/** These name the runs, or change only their look. */
const notCompared =
  /^(title|about|model|format|steps|seed|bugs\.generator_seed|studio\..*)$|\.(color|figure|template|like)$/;

function parametersOf(setup: Setup): Parameter[] {
  return setup.groups.flatMap(({ path: group, controls }) =>
    controls
      .filter((control) => !notCompared.test(control.path))
      .flatMap((control): Parameter[] => {
        const { path, value, parts } = control;
        const table =
          value !== null && typeof value === "object" && !Array.isArray(value) ? value : {};
        const ownParts = parts
          .filter((part) => part.name in table)
          .map((part) => ({
            path: `${path}.${part.name}`,
            group,
            declaration: part,
            value: table[part.name] ?? null,
          }));
        return [{ path, group, declaration: control, value }, ...ownParts];
      }),
  );
}

const suggestion = (parameter?: Parameter) =>
  parameter ? suggestValues(parameter.declaration, parameter.value).join(", ") : "";

export function CompareForm({ setup }: { setup: Setup }) {
  const parameters = useMemo(() => parametersOf(setup), [setup]);
  const find = (wanted: string) => parameters.find((parameter) => parameter.path === wanted);
  const [{ path, values }, setVaried] = useState(() => {
    const first = setup.mainControls.map(find).find(Boolean) ?? parameters[0];
    return { path: first?.path ?? "", values: suggestion(first) };
  });
  const [seeds, setSeeds] = useState("8");
  const [ownSteps, setSteps] = useState<string | null>(null);
  const [problem, setProblem] = useState("");
  const steps = ownSteps ?? String(lastStep.value);

  const events = JSON.parse(eventList.value) as string[];
  const chosen = chosenMeasure.value;
  const [spare, setSpare] = useState<Measure>({
    kind: "mean",
    name: setup.mainPlots[0] ?? setup.metricNames[0] ?? "",
  });
  const measure =
    chosen && (chosen.kind === "events" ? events : setup.metricNames).includes(chosen.name)
      ? chosen
      : spare;

  const start = (question: Question, measured: Measure) => {
    setProblem("");
    setSpare(measured);
    compare(question, measured).catch(report);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    try {
      const title = `Does ${shortPath(path)} matter?`;
      start(
        { title, path, values: parseValues(values), seeds: Number(seeds), steps: Number(steps) },
        measure,
      );
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const startReadyMade = (ready: Comparison) => {
    const list = ready.values.map(typed);
    setVaried({ path: ready.path, values: list.join(", ") });
    setSeeds(String(ready.seeds));
    setSteps(String(ready.steps));
    const isEvent = !setup.metricNames.includes(ready.metric);
    start({ ...ready, values: list }, { kind: isEvent ? "events" : "mean", name: ready.metric });
  };

  const parameter = find(path);
  return (
    <>
      {setup.comparisons.length > 0 && (
        <div class="compare-ready" role="group" aria-label="Experiments">
          {setup.comparisons.map((ready) => (
            <Button
              key={ready.name}
              look="outlined"
              icon={FlaskConical}
              title={`${plural(ready.values.length * ready.seeds, "run")} of ${ready.steps} steps`}
              onClick={() => startReadyMade(ready)}
            >
              {ready.title}
            </Button>
          ))}
        </div>
      )}
      <form class="compare-form" onSubmit={submit}>
        <label class="half">
          Parameter
          <select
            value={path}
            onChange={({ currentTarget }) =>
              setVaried({
                path: currentTarget.value,
                values: suggestion(find(currentTarget.value)),
              })
            }
          >
            {!parameter && <option>{path}</option>}
            {[...new Set(parameters.map((each) => each.group))].map((group) => (
              <optgroup key={group} label={group || "scenario"}>
                {parameters
                  .filter((each) => each.group === group)
                  .map((each) => (
                    <option key={each.path} value={each.path}>
                      {shortPath(each.path)}
                    </option>
                  ))}
              </optgroup>
            ))}
          </select>
        </label>
        <label class="half">
          Values
          <input
            value={values}
            placeholder="1, 2, 4 or 0:1:5"
            aria-invalid={problem !== ""}
            autocomplete="off"
            autocapitalize="off"
            onInput={(event) => setVaried({ path, values: event.currentTarget.value })}
          />
        </label>
        {problem ? (
          <p class="error" role="alert">
            {problem}
          </p>
        ) : (
          parameter && (
            <p class="soft">
              {parameter.declaration.help} Takes {parameter.declaration.takes}.
            </p>
          )
        )}
        <MeasureFields
          measure={measure}
          metrics={setup.metricNames}
          events={events}
          onChange={(next) => (chosenMeasure.value = next)}
        />
        <label>
          Seeds
          <input
            type="number"
            required
            min={2}
            max={maxSeeds}
            value={seeds}
            onInput={(event) => setSeeds(event.currentTarget.value)}
          />
        </label>
        <label>
          Steps
          <input
            type="number"
            required
            min={1}
            max={1e9}
            value={steps}
            onInput={(event) => setSteps(event.currentTarget.value)}
          />
        </label>
        <Button class="half" look="primary" type="submit" icon={Play}>
          Run the comparison
        </Button>
      </form>
    </>
  );
}
