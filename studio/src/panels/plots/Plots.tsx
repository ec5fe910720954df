import { useComputed, useSignal, type ReadonlySignal } from "@preact/signals";
import { Plus, X } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { setup, theme, timeline } from "../../state";
import { Button } from "../../ui";
import { legible } from "../chart/color";
import { formatNumber } from "../chart/scale";
import { byQuantity, inWords, plotted, setPlotted, splitMetric } from "./choice";
import { showLinePlot, type Line } from "./linePlot";
import { MetricsDialog } from "./MetricsDialog";
import "./plots.css";
import { readingAt } from "./readings";

/** By species, so that each keeps its own in every plot. */
const dashes = [[], [6, 3], [2, 2], [8, 2, 2, 2], [12, 4], [2, 5]];

function lineOf(metric: string): Line {
  const species = setup.value?.species ?? [];
  const index = species.findIndex(({ name }) => name === splitMetric(metric).species);
  return {
    metric,
    color: legible(species[index]?.color ?? 0x0072b2, theme.value === "dark"),
    dash: dashes[index % dashes.length] ?? [],
  };
}

interface Readout {
  /** Under the pointer, or else the present. */
  step: ReadonlySignal<number>;
}

function Reading({ metric, step }: Readout & { metric: string }) {
  const text = useComputed(() => formatNumber(readingAt(metric, step.value)?.value));
  return (
    <output aria-label={metric} aria-live="off">
      {text}
    </output>
  );
}

/** Where the readings are not those of the present. */
function ReadAt({ names, step }: Readout & { names: string[] }) {
  const at = Math.min(...names.map((name) => readingAt(name, step.value)?.step ?? Infinity));
  if (at === Infinity || at === timeline.value?.step) return null;
  return <span class="plot-step soft">at step {formatNumber(at)}</span>;
}

function Plot({ quantity, names }: { quantity: string; names: string[] }) {
  const area = useRef<HTMLDivElement>(null);
  const hovered = useSignal<number | null>(null);
  const step = useComputed(() => hovered.value ?? timeline.value?.step ?? 0);
  const lines = names.map(lineOf);
  useLayoutEffect(() => {
    if (!area.current) return;
    return showLinePlot(area.current, lines, (at) => {
      hovered.value = at !== null && at <= (timeline.peek()?.reached ?? 0) ? at : null;
    });
  }, [JSON.stringify(lines), theme.value]);

  const title = inWords(quantity);
  return (
    <figure class="plot" aria-label={`Plot of ${title}`}>
      <figcaption>
        <strong>{title}</strong>
        {lines.map(({ metric, color, dash }) => (
          <span key={metric} class="plot-key">
            <svg width="18" height="4" aria-hidden="true">
              <path d="M0 2H18" stroke={color} stroke-width="2" stroke-dasharray={dash.join(" ")} />
            </svg>
            {splitMetric(metric).species} <Reading metric={metric} step={step} />
          </span>
        ))}
      </figcaption>
      <div class="plot-area">
        <div ref={area} />
        <ReadAt names={names} step={step} />
      </div>
      <Button
        class="plot-remove"
        icon={X}
        label={`Remove the plot of ${title}`}
        onClick={() => setPlotted(names, false)}
      />
    </figure>
  );
}

export function Plots() {
  const [choosing, setChoosing] = useState(false);
  const groups = byQuantity(plotted.value);
  return (
    <div class="plots">
      <div class="plots-row">
        {groups.map(([quantity, names]) => (
          <Plot key={quantity} quantity={quantity} names={names} />
        ))}
        {groups.length === 0 && (
          <p class="soft">Nothing is plotted. Choose metrics with the plus.</p>
        )}
      </div>
      <Button icon={Plus} label="Choose metrics to plot" onClick={() => setChoosing(true)} />
      {choosing && <MetricsDialog onClose={() => setChoosing(false)} />}
    </div>
  );
}
