import { useState } from "preact/hooks";
import type { TrackOptions } from "../engine/film";
import { report } from "../state";
import { Button } from "../ui";
import { options, readTracks } from "./state";

/** Each has its flag's name beside it, since that is what messages call it. */
const fields = [
  { name: "fps", label: "Frames a second", type: "number", hint: "the file's" },
  { name: "scale", label: "Length of a unit", type: "number", hint: "1" },
  { name: "unit", label: "Unit", type: "text", hint: "the file's" },
  { name: "point", label: "Body point", type: "text", hint: "a centroid" },
  { name: "min-likelihood", label: "Least likelihood", type: "number", hint: "0.6" },
  { name: "columns", label: "Columns", type: "text", hint: "ROLE=NAME,…" },
  { name: "species", label: "Species", type: "text", hint: "the most numerous" },
  { name: "y-axis", label: "y points", type: "text", hint: "up or down" },
  { name: "frames", label: "Frames", type: "text", hint: "FIRST:LAST" },
  { name: "smooth", label: "Smoothing, in frames", type: "number", hint: "0" },
  { name: "tank", label: "Tank", type: "text", hint: "round, box, none" },
  { name: "trust-ids", label: "The ids are identities", type: "checkbox", hint: "" },
] as const;

function Field({ name, type, hint }: Record<"name" | "type" | "hint", string>) {
  if (type === "checkbox")
    return <input type="checkbox" name={name} defaultChecked={name in options.value} />;
  const shared = { name, placeholder: hint, defaultValue: String(options.value[name] ?? "") };
  return type === "number" ? <input type="number" step="any" {...shared} /> : <input {...shared} />;
}

export function ReadingForm() {
  const [isReading, setReading] = useState(false);
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const typed = new FormData(event.currentTarget);
    const chosen: TrackOptions = {};
    for (const { name, type } of fields) {
      const text = (typed.get(name) as string | null)?.trim();
      if (text) chosen[name] = type === "number" ? Number(text) : text;
    }
    setReading(true);
    readTracks(chosen)
      .catch(report)
      .finally(() => setReading(false));
  };
  return (
    <form class="reading-form" onSubmit={submit}>
      {fields.map(({ name, label, type, hint }) => (
        <label key={name}>
          <span>
            {label} <code class="soft">--{name}</code>
          </span>
          <Field name={name} type={type} hint={hint} />
        </label>
      ))}
      <Button look="primary" type="submit" disabled={isReading}>
        Read again
      </Button>
    </form>
  );
}
