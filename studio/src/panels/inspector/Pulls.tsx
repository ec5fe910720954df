import { words } from "../../controls/labels";
import type { Explanation, Point } from "../../engine/protocol";
import { plural } from "../compare/verdict";

const strength = (vector: Point) => Math.hypot(...vector);

/** As seen from above, with y up. A vector along z, or none, is a dot. */
function Arrow({ vector: [x, y, z] }: { vector: Point }) {
  const flat = Math.hypot(x, y);
  const degrees = (Math.atan2(y, x) * 180) / Math.PI;
  const hasDirection = flat > 1e-3 * Math.abs(z);
  const label = hasDirection ? `toward ${(Math.round(degrees) + 360) % 360}°` : "no direction";
  return (
    <svg width="30" height="30" viewBox="-15 -15 30 30" role="img" aria-label={label}>
      <circle r="14.5" fill="var(--sunken)" />
      {hasDirection ? (
        <path
          d="M-10 -1.5H2V-5.5L11 0L2 5.5V1.5H-10Z"
          transform={`rotate(${-degrees})`}
          fill="currentColor"
        />
      ) : (
        <circle r="2.5" fill="currentColor" />
      )}
    </svg>
  );
}

function describe({ rule, zones, neighborCount }: Explanation["pulls"][number]): string {
  const reach = zones.map(
    ({ label, radius, fieldOfView }) =>
      `${words(label)} ${Number(radius.toPrecision(3))}${fieldOfView < 360 ? ` in ${Math.round(fieldOfView)}°` : ""}`,
  );
  // A rule that avoids rocks or reads a grid may pull hard without any.
  const neighbors =
    neighborCount > 0 ? [plural(neighborCount, rule === "fire" ? "target" : "neighbor")] : [];
  return [...neighbors, ...reach].join(" · ");
}

export function Pulls({ explanation: { pulls, wish } }: { explanation: Explanation }) {
  const rows = [
    ...pulls.map((pull, index) => ({
      name: pull.rule,
      vector: pull.vector,
      color: `var(--series-${(index % 8) + 1})`,
      detail: describe(pull),
    })),
    { name: "wish", vector: wish, color: "var(--ink)", detail: "the sum, toward which it turns" },
  ];
  const strongest = Math.max(1, ...rows.map((row) => strength(row.vector)));
  return (
    <ul class="pulls" aria-label="Rules">
      {rows.map(({ name, vector, color, detail }, index) => (
        <li key={index} style={{ color }}>
          <Arrow vector={vector} />
          <strong>{name}</strong>
          <span class="pull-bar" aria-hidden="true">
            <span style={{ width: `${(100 * strength(vector)) / strongest}%` }} />
          </span>
          <span class="pull-strength">{strength(vector).toFixed(2)}</span>
          <span class="pull-detail">{detail}</span>
        </li>
      ))}
    </ul>
  );
}
