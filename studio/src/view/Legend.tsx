import { useLayoutEffect, useRef } from "preact/hooks";
import { barsOf, itemsOf, longestRuler, rulerOf } from "./legend-items";
import { shown, stageBox, view } from "./shown";

/** Counts that change would wrap and unwrap, and shake the picture: so it only grows. */
function useTallest(resetBy: unknown[]) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const legend = element.current;
    if (!legend) return;
    legend.style.minHeight = "";
    const observer = new ResizeObserver(() => {
      legend.style.minHeight = `${legend.getBoundingClientRect().height}px`;
    });
    observer.observe(legend);
    return () => observer.disconnect();
  }, resetBy);
  return element;
}

export function Legend() {
  const styled = shown.value;
  const bars = styled ? barsOf(styled) : [];
  const element = useTallest([styled?.scene.land, bars.length, stageBox.value.width]);
  if (!styled) return <div class="legend" />;
  const ruler = view.value && rulerOf(styled.scene.land, view.value);
  return (
    <div class="legend" ref={element}>
      <ul aria-label="Legend">
        {itemsOf(styled).map((items) => (
          <li>
            {items.map(({ path, fill, stroke, name, text }) => (
              <span class="legend-item">
                <svg viewBox="-0.6 -0.6 1.2 1.2" aria-hidden="true">
                  <path d={path} fill={fill} stroke={stroke} />
                </svg>
                {name && <b>{name}</b>} {text}{" "}
              </span>
            ))}
          </li>
        ))}
        {bars.map(({ label, low, high, colors }) => (
          <li class="legend-bar">
            <b>{label}</b> {low}
            <i style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
            <span class="visually-hidden"> to </span>
            {high}
          </li>
        ))}
      </ul>
      {ruler && (
        <div
          class="ruler"
          role="img"
          aria-label={`Scale: ${ruler.label}`}
          style={{ width: `${longestRuler}px` }}
        >
          {ruler.label}
          <i style={{ width: `${ruler.pixels}px` }} />
        </div>
      )}
    </div>
  );
}
