import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FilmPlots } from "../engine/film";
import { ChartView } from "../panels/chart/ChartView";
import { formatNumber } from "../panels/chart/scale";
import { theme } from "../state";
import { time } from "./Player";

const leastChartPixels = 250;
const gapPixels = 16;

export function FilmCharts({ plots }: { plots: FilmPlots }) {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(leastChartPixels);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(([entry]) =>
      setRoom(entry?.contentRect.width || leastChartPixels),
    );
    if (element.current) resizing.observe(element.current);
    return () => resizing.disconnect();
  }, []);
  const columns = Math.max(Math.floor((room + gapPixels) / (leastChartPixels + gapPixels)), 1);
  const width = Math.floor((room + gapPixels) / columns - gapPixels);
  const look = { width, trail: [], dark: theme.value === "dark" };
  return (
    <div ref={element} class="film-charts">
      <h2>Over time</h2>
      {plots.courses.map((chart) => (
        <ChartView key={chart.title} chart={chart} {...look} at={time} />
      ))}
      <h2>Distributions</h2>
      {plots.distributions.map(({ chart, unit, means, hellinger }) => (
        <div key={chart.title} role="group" aria-label={chart.title} style={{ width }}>
          <ChartView chart={chart} {...look} />
          <p class="soft">
            Mean size {means.map((mean) => formatNumber(mean)).join(" and ")} {unit}
            {hellinger !== null && `; Hellinger distance ${hellinger.toFixed(2)}`}
          </p>
        </div>
      ))}
    </div>
  );
}
