import { Download, Square } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { download, fileStem } from "../../files/download";
import { assignedToml } from "../../files/toml";
import { ask, report } from "../../state";
import { Button } from "../../ui";
import { themePalette, useWidth } from "../chart/Axes";
import { formatNumber } from "../chart/scale";
import { ComparePlot, plotAsSvg, plotKey } from "./ComparePlot";
import { stopComparing, watchTrial, type Outcome } from "./comparison";
import { meansCsv, runsCsv } from "./csv";
import {
  describeMeasure,
  describeSeeds,
  groupRuns,
  shortPath,
  type Group,
  type Measure,
  type Plan,
} from "./study";
import { omissions, plural, verdict } from "./verdict";

const plotHeight = 220;

function Verdict({ groups, name }: { groups: readonly Group[]; name: string }) {
  const outcomes = JSON.stringify(groups.map(({ points }) => points.map((one) => one.measured)));
  const [judged, setJudged] = useState<{ outcomes: string; isClear: boolean | null }>();
  useEffect(() => {
    ask("effect", { groups: JSON.parse(outcomes) as number[][] })
      .then(({ isClear }) => setJudged({ outcomes, isClear }))
      .catch(report);
  }, [outcomes]);
  return judged?.outcomes === outcomes ? verdict(groups, name, judged.isClear) : null;
}

function Progress({ outcome: { plan, runs, began } }: { outcome: Outcome }) {
  const total = plan.seeds * plan.values.length;
  const seconds = ((performance.now() - began) / 1000 / runs.length) * (total - runs.length);
  const left = seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
  return (
    <div class="compare-progress">
      <progress aria-label="Runs done" max={total} value={runs.length} />
      <span class="soft">
        {runs.length} of {total}
        {runs.length >= plan.values.length && `, about ${left} left`}
      </span>
      <Button look="outlined" icon={Square} onClick={stopComparing}>
        Stop
      </Button>
    </div>
  );
}

function Table({ groups, name }: { groups: readonly Group[]; name: string }) {
  const hasUndefined = groups.some((group) => group.undefinedCount > 0);
  const hasFailed = groups.some((group) => group.failedCount > 0);
  const headings = [
    name,
    "Runs",
    "Mean",
    "95% interval",
    hasUndefined && "No value",
    hasFailed && "Failed",
  ];
  return (
    <table class="compare-table" aria-label="Means">
      <thead>
        <tr>
          {headings.map(
            (heading, index) =>
              heading && (
                <th key={index} scope="col">
                  {heading}
                </th>
              ),
          )}
        </tr>
      </thead>
      <tbody>
        {groups.map(({ value, count, mean, interval, undefinedCount, failedCount }) => (
          <tr key={value}>
            <th scope="row">{value}</th>
            <td>{count}</td>
            <td>{formatNumber(mean, 4)}</td>
            <td>
              {interval
                ? `${formatNumber(interval.low, 4)} to ${formatNumber(interval.high, 4)}`
                : "–"}
            </td>
            {hasUndefined && <td>{undefinedCount}</td>}
            {hasFailed && <td>{failedCount}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function describePlan(plan: Plan): string {
  const sets = plan.recipe.sets
    .filter(({ path }) => ![plan.path, plan.seedPath, "steps"].includes(path))
    .map((set) => `${shortPath(set.path)} = ${assignedToml(set) ?? "unset"}`);
  const changes = sets.length > 0 ? `, with ${sets.join(", ")}` : "";
  return `${plan.recipe.name}, ${plural(plan.steps, "step")}, ${describeSeeds(plan)}${changes}`;
}

export function Results({ outcome, measure }: { outcome: Outcome; measure: Measure }) {
  const { plan, runs, state, problem } = outcome;
  const [holder, width] = useWidth();
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    section.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [plan, width > 0]);

  const groups = groupRuns(plan, runs, measure);
  const name = shortPath(plan.path);
  const stem = `${fileStem(plan.recipe.name)}-${fileStem(name)}`;
  const files = [
    ["Plot as SVG", `${stem}.svg`, "image/svg+xml", () => plotAsSvg(plan, groups, measure)],
    ["Means as CSV", `${stem}-means.csv`, "text/csv", () => meansCsv(plan, groups, measure)],
    ["Runs as CSV", `${stem}-runs.csv`, "text/csv", () => runsCsv(plan, runs, measure)],
  ] as const;
  return (
    <section ref={section} class="compare-results" aria-label="Results">
      <header>
        <h2>{plan.title}</h2>
        <p class="soft">
          {describeMeasure(measure)} · {describePlan(plan)}
        </p>
      </header>
      {state === "running" && <Progress outcome={outcome} />}
      <div ref={holder}>
        {width > 0 && (
          <svg
            width={width}
            height={plotHeight + 50}
            role="group"
            aria-label={`${describeMeasure(measure)}, by ${name}`}
          >
            <ComparePlot
              {...{ plan, groups, measure, width }}
              top={8}
              height={plotHeight}
              palette={themePalette}
              onPick={(trial) => void watchTrial(plan, trial).catch(report)}
            />
          </svg>
        )}
        <p class="soft">{plotKey} Click a dot to watch that run.</p>
      </div>
      <div role="status" class="compare-verdict">
        {state === "stopped" &&
          `Stopped after ${runs.length} of ${plan.seeds * plan.values.length} runs. `}
        {state !== "running" && <Verdict groups={groups} name={name} />}
      </div>
      {[...(problem ? [problem] : []), ...omissions(groups, runs, measure)].map((note) => (
        <p key={note} class="error">
          {note}
        </p>
      ))}
      <Table groups={groups} name={name} />
      <div class="compare-ready">
        {files.map(([text, file, type, make]) => (
          <Button
            key={text}
            look="outlined"
            icon={Download}
            disabled={runs.length === 0}
            onClick={() => download(file, make(), type)}
          >
            {text}
          </Button>
        ))}
      </div>
    </section>
  );
}
