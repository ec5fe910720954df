import type { ReadonlySignal } from "@preact/signals";
import { useId, useMemo } from "preact/hooks";
import type { Chart } from "../../engine/protocol";
import { placeAreaNames } from "./areaNames";
import { Axes, numberTicks, roomFor, themePalette } from "./Axes";
import { cssColor, deepen, legible, luminance, mix } from "./color";
import { linearScale, type Scale } from "./scale";
import "./chart.css";

type Mark = Chart["marks"][number];
type Place = (point: readonly [number, number]) => string;

/** Pixels beyond the axes, so that a dot on one is whole. */
const rim = 3;
const dashes = ["none", "9 3 2 3", "2 3", "12 4"];

/** Undefined points, which arrive as null, break a line. */
function pieces(mark: Mark): [number, number][][] {
  return mark.paths.flatMap((path) => {
    const found: [number, number][][] = [[]];
    for (const point of path)
      if (point.every(Number.isFinite)) found.at(-1)?.push(point);
      else if (mark.style !== "area") found.push([]);
    return found.filter((piece) => piece.length > 0);
  });
}

function outline(mark: Mark, place: Place): string {
  const isDots = mark.style === "dots" || mark.style === "pale_dots";
  return pieces(mark)
    .map((piece) =>
      isDots ? `M${piece.map(place).join("h0M")}h0` : `M${piece.map(place).join("L")}`,
    )
    .join("");
}

/** Thousands of dots are one path of strokes without length. Pale ones are hollow. */
function Shape({
  chart,
  mark,
  d,
  dot,
  dark,
}: {
  chart: Chart;
  mark: Mark;
  d: string;
  dot: number;
  dark: boolean;
}) {
  if (mark.style === "area") {
    const pale = luminance(mark.color) > 0.6 ? mark.color : mix(mark.color, 0xffffff, 0.8);
    return <path d={d} fill={dark ? deepen(pale) : cssColor(pale)} fill-rule="evenodd" />;
  }
  const stroke = legible(mark.color, dark);
  if (mark.style === "line" || mark.style === "dashed_line") {
    const rank = chart.marks.filter((each) => each.style === "line").indexOf(mark);
    const dash = rank < 0 ? "5 4" : dashes[rank % dashes.length];
    return <path d={d} fill="none" stroke={stroke} stroke-width="2" stroke-dasharray={dash} />;
  }
  return (
    <g stroke-linecap="round">
      <path d={d} stroke={stroke} stroke-width={dot} />
      {mark.style === "pale_dots" && (
        <path d={d} stroke={themePalette.paper} stroke-width={dot * 0.55} />
      )}
    </g>
  );
}

const swatches: Record<Mark["style"], string> = {
  area: "M2 1H20V11H2Z",
  line: "M1 6H21",
  dashed_line: "M1 6H21",
  dots: "M11 6h0",
  pale_dots: "M11 6h0",
};

interface Props {
  chart: Chart;
  /** The chosen agent's places, oldest first. */
  trail: readonly (readonly [number, number])[];
  width: number;
  dark: boolean;
  /** A place on the x axis to mark. Moving it redraws nothing else. */
  at?: ReadonlySignal<number>;
}

function Cursor({
  at,
  x,
  box,
}: Required<Pick<Props, "at">> & { x: Scale; box: { top: number; bottom: number } }) {
  return <path d={`M${x(at.value)} ${box.top}V${box.bottom}`} stroke={themePalette.ink} />;
}

export function ChartView({ chart, trail, width, dark, at }: Props) {
  const clip = useId();
  const frame = useMemo(() => {
    const bottom = 8 + Math.min(0.66 * width, 260);
    const yTicks = numberTicks(chart.y, bottom, 8, 45);
    const box = { left: roomFor(yTicks), top: 8, right: width - 12, bottom };
    const x = linearScale(chart.x, box.left, box.right);
    const y = linearScale(chart.y, box.bottom, box.top);
    const place: Place = (point) => `${x(point[0]).toFixed(1)} ${y(point[1]).toFixed(1)}`;
    return { box, x, y, place, yTicks };
  }, [chart, width]);
  const { box, x, y, place } = frame;

  // The trail changes with every frame, and this only with the chart.
  const marks = useMemo(() => {
    const dots = chart.marks
      .filter((mark) => mark.style.endsWith("dots"))
      .flatMap((mark) => mark.paths);
    const dot = dots.reduce((sum, path) => sum + path.length, 0) > 600 ? 3.5 : 6;
    return (
      <>
        {chart.marks.map((mark, index) => (
          <Shape
            key={index}
            chart={chart}
            mark={mark}
            d={outline(mark, place)}
            dot={dot}
            dark={dark}
          />
        ))}
        {placeAreaNames(chart).map((name, index) => (
          <text key={index} class="chart-area-name" x={x(name.x)} y={y(name.y) + 4}>
            {name.label}
          </text>
        ))}
      </>
    );
  }, [chart, frame, dark]);

  const now = trail.at(-1);
  const way = `M${trail.map(place).join("L")}`;
  return (
    <figure class="chart">
      <figcaption>{chart.title}</figcaption>
      <svg
        width={width}
        height={box.bottom + 40}
        role="img"
        aria-label={`${chart.title}: ${chart.y.label} against ${chart.x.label}`}
      >
        <clipPath id={clip}>
          <rect
            x={box.left - rim}
            y={box.top - rim}
            width={box.right - box.left + 2 * rim}
            height={box.bottom - box.top + 2 * rim}
          />
        </clipPath>
        <g clip-path={`url(#${clip})`}>
          {marks}
          {at && <Cursor at={at} x={x} box={box} />}
          {now && <path class="chart-trail-rim" d={way} />}
          {now && <path class="chart-trail" d={way} />}
        </g>
        <Axes
          box={box}
          x={{ label: chart.x.label, ticks: numberTicks(chart.x, box.left, box.right, 55) }}
          y={{ label: chart.y.label, ticks: frame.yTicks }}
          palette={themePalette}
        />
        {now && (
          <circle
            class="chart-now"
            r="5.5"
            cx={Math.min(x(now[0]), box.right)}
            cy={Math.max(y(now[1]), box.top)}
          />
        )}
      </svg>
      <ul class="chart-legend">
        {chart.marks
          .filter((mark) => mark.label)
          .map((mark, index) => (
            <li key={index}>
              <svg width="22" height="12" aria-hidden="true">
                <Shape chart={chart} mark={mark} d={swatches[mark.style]} dot={8} dark={dark} />
              </svg>
              {mark.label}
            </li>
          ))}
        {now && (
          <li>
            <svg width="22" height="12" aria-hidden="true">
              <path class="chart-trail" d="M1 6H15" />
              <circle class="chart-now" r="4.5" cx="16" cy="6" />
            </svg>
            this agent's path
          </li>
        )}
      </ul>
    </figure>
  );
}
