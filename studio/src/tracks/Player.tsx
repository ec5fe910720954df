import { signal, useSignalEffect } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Filmed } from "../engine/film";
import type { WithBody } from "../engine/client";
import { formatNumber } from "../panels/chart/scale";
import { screen, theme, themeColor } from "../state";
import { Button } from "../ui";
import { drawFilm, frameAt, reelOf } from "./draw";

/** As FilmView.times counts. */
export const time = signal(0);
const isPlaying = signal(false);
const pace = signal(1);

/** Frames a second, for tracks that tell no rate. */
const usualRate = 25;
const paces = [0.1, 0.25, 1, 4, 20, 100];

export function Pane({
  filmed,
  title,
  color,
}: Record<"title" | "color", string> & { filmed: WithBody<Filmed> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const reel = reelOf(filmed);
    const draw = () => drawFilm(element, reel, time.peek(), themeColor(color));
    const resizing = new ResizeObserver(draw);
    resizing.observe(element);
    const stop = time.subscribe(draw);
    return () => {
      stop();
      resizing.disconnect();
    };
  }, [filmed, theme.value]);
  const { size, unit } = filmed.view;
  return (
    <figure class="film-pane">
      <figcaption>
        <strong>{title}</strong>{" "}
        <span class="soft">
          {formatNumber(size[0])} × {formatNumber(size[1])} {unit}
        </span>
      </figcaption>
      <canvas ref={canvas} role="img" aria-label={`The paths of ${title}`} />
    </figure>
  );
}

export function FilmTransport({ filmed }: { filmed: WithBody<Filmed> }) {
  const { times } = reelOf(filmed);
  const { fps, firstFrame, frameStep } = filmed.view;
  const end = times.at(-1) ?? 0;
  useEffect(() => {
    time.value = 0;
  }, [filmed]);
  useEffect(() => {
    if (!isPlaying.value) return;
    let before = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      const passed = (Math.max(now - before, 0) / 1000) * pace.peek();
      before = now;
      time.value = Math.min(time.peek() + passed * (fps ? 1 : usualRate * frameStep), end);
      if (time.peek() < end) request = requestAnimationFrame(advance);
      else isPlaying.value = false;
    });
    return () => cancelAnimationFrame(request);
  }, [filmed, isPlaying.value]);
  useSignalEffect(() => {
    if (screen.value !== "tracks") isPlaying.value = false;
  });

  const toggle = () => {
    if (!isPlaying.peek() && time.peek() >= end) time.value = 0;
    isPlaying.value = !isPlaying.peek();
  };
  const index = frameAt(times, time.value);
  const shown = times[index] ?? 0;
  return (
    <div class="film-transport">
      <Button
        look="primary"
        icon={isPlaying.value ? Pause : Play}
        label={isPlaying.value ? "Pause the film" : "Play the film"}
        onClick={toggle}
      />
      <input
        type="range"
        aria-label="Frame of the film"
        max={times.length - 1}
        value={index}
        onInput={(event) => (time.value = times[event.currentTarget.valueAsNumber] ?? 0)}
      />
      <output aria-live="off">
        frame {firstFrame + Math.round(shown * (fps ?? 1))}
        {fps && `, ${shown.toFixed(2)} s`}
      </output>
      <select
        aria-label="Speed of the film"
        value={pace.value}
        onChange={(event) => (pace.value = Number(event.currentTarget.value))}
      >
        {paces.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </select>
    </div>
  );
}
