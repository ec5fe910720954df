// One uPlot that follows the run.
import { computed, effect } from "@preact/signals";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { frame, report, seek, themeColor, timeline } from "../../state";
import { formatTick } from "../chart/scale";
import { courseOf } from "./readings";

export interface Line {
  metric: string;
  color: string;
  dash: number[];
}

const redrawMilliseconds = 100;
const shares = /\.(polarization|rotation|bold_share|polar|mill|swarm|transition)$/;

/** The axis doubles now and then, as one that crept would be hard to read. */
const axisEnd = computed(() => {
  const { reached = 0, lastStep = 0 } = timeline.value ?? {};
  const end = 250 * 2 ** Math.max(Math.ceil(Math.log2(reached / 250)), 0);
  return reached <= lastStep && lastStep > 0 ? Math.min(end, lastStep) : end;
});

/** As text, which changes only when they do. */
const marks = computed(() => JSON.stringify([timeline.value?.editSteps, timeline.value?.events]));

function drawMarks(plot: uPlot, look: Record<"ink" | "soft" | "font", string>): void {
  const { ctx, bbox } = plot;
  const place = (step: number) => plot.valToPos(step, "x", true);
  const { editSteps = [], events = [] } = timeline.peek() ?? {};
  const dot = devicePixelRatio;
  const bottom = bbox.top + bbox.height;
  ctx.save();
  ctx.fillStyle = look.ink;
  for (const step of editSteps) ctx.fillRect(place(step) - dot, bottom - 6 * dot, 2 * dot, 6 * dot);
  ctx.fillStyle = ctx.strokeStyle = look.soft;
  ctx.font = `${10 * dot}px ${look.font}`;
  ctx.textBaseline = "bottom";
  ctx.lineWidth = dot;
  ctx.setLineDash([2 * dot, 3 * dot]);
  events
    .flatMap(({ name, step }) => (step === null ? [] : { name, x: place(step) }))
    .forEach(({ name, x }, index) => {
      ctx.beginPath();
      ctx.moveTo(x, bbox.top);
      ctx.lineTo(x, bottom);
      ctx.stroke();
      const isRight = x > bbox.left + 0.75 * bbox.width;
      ctx.textAlign = isRight ? "right" : "left";
      ctx.fillText(name, x + (isRight ? -3 : 3) * dot, bottom - (6 + 11 * (index % 3)) * dot);
    });
  ctx.restore();
}

/** A value between two gaps has no line, so it gets a dot. */
function loneRows(plot: uPlot, series: number): number[] {
  const values = Array.from(plot.data[series] ?? []);
  // The line runs through a step at which only another series was read.
  const rows = [...values.keys()].filter((row) => values[row] !== undefined);
  const has = (index: number) => typeof values[rows[index] ?? -1] === "number";
  return rows.filter((_, index) => has(index) && !has(index - 1) && !has(index + 1));
}

function options(lines: readonly Line[], onHover: (step: number | null) => void): uPlot.Options {
  const look = {
    ink: themeColor("--ink"),
    soft: themeColor("--ink-soft"),
    font: getComputedStyle(document.body).fontFamily,
  };
  const axis: uPlot.Axis = {
    stroke: look.soft,
    font: `11px ${look.font}`,
    ticks: { show: false },
    grid: { stroke: themeColor("--line"), width: 1 },
    gap: 3,
    values: (_, ticks) => ticks.map(formatTick),
  };
  const isShare = lines.every((line) => shares.test(line.metric));
  const range = (_: uPlot, low: number | null, high: number | null): uPlot.Range.MinMax =>
    isShare || low === null || high === null
      ? [0, 1]
      : uPlot.rangeNum(Math.min(low, 0), high || 1, 0.05, true);
  return {
    width: 0,
    height: 0,
    padding: [7, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: { x: { time: false, range: () => [0, axisEnd.peek()] }, y: { range } },
    axes: [
      { ...axis, size: 18, space: 55, grid: { show: false } },
      { ...axis, size: 38, space: 22 },
    ],
    series: [
      {},
      ...lines.map(({ color, dash }) => ({
        stroke: color,
        width: 1.75,
        dash: dash.map((length) => length * devicePixelRatio),
        points: { show: false, filter: loneRows, size: 4, fill: color },
      })),
    ],
    hooks: {
      draw: [(plot) => drawMarks(plot, look)],
      setCursor: [
        (plot) => {
          const left = plot.cursor.left ?? -1;
          onHover(left < 0 ? null : Math.round(plot.posToVal(left, "x")));
        },
      ],
    },
  };
}

/** Fills `parent`, and returns what removes the plot again. A click goes back to that step. */
export function showLinePlot(
  parent: HTMLElement,
  lines: readonly Line[],
  onHover: (step: number | null) => void,
): () => void {
  const data = () => uPlot.join(lines.map(({ metric }) => courseOf(metric)));
  const size = () => ({ width: parent.clientWidth, height: parent.clientHeight });
  const plot = new uPlot({ ...options(lines, onHover), ...size() }, data(), parent);
  const resizing = new ResizeObserver(() => {
    if (parent.clientWidth > 0) plot.setSize(size());
  });
  resizing.observe(parent);

  plot.over.addEventListener("click", (event) => {
    const step = Math.round(
      plot.posToVal(event.clientX - plot.over.getBoundingClientRect().left, "x"),
    );
    if (step >= 0 && step <= (timeline.peek()?.reached ?? 0)) seek(step).catch(report);
  });

  // The present step is an element, so that moving it redraws nothing.
  const present = plot.over.appendChild(document.createElement("div"));
  present.className = "plot-present";
  let timer: ReturnType<typeof setTimeout> | undefined;
  const drawn = computed(() => [frame.value, axisEnd.value, marks.value]);
  const stops = [
    effect(() => {
      present.style.left = `${(100 * (timeline.value?.step ?? 0)) / axisEnd.value}%`;
    }),
    drawn.subscribe(() => {
      timer ??= setTimeout(() => {
        timer = undefined;
        plot.setData(data());
      }, redrawMilliseconds);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    clearTimeout(timer);
    resizing.disconnect();
    plot.destroy();
  };
}
