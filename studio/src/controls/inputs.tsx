// The input for each kind of parameter.
import type { ComponentType } from "preact";
import type { Assignment, Control } from "../engine/protocol";
import { setup } from "../state";
import { cssColor } from "../ui/color";
import { NumberInput } from "./NumberInput";
import { type Naming, TextBox } from "./TextBox";
import { isTable, typed } from "./values";

export interface InputProps {
  control: Control;
  naming: Naming;
  assign: (assignment: Assignment) => void;
  /** Gives up a refused value. */
  cancel: () => void;
}

/** null for a value made of parts, which have inputs of their own. */
export function inputFor(control: Control): ComponentType<InputProps> | null {
  const text = typeof control.value === "string" ? control.value : null;
  // A box of one line would lose the line breaks, which TOML spells out.
  if (control.isFormula || text?.includes("\n")) return TomlInput;
  if (/^species\.[^.]+\.fire\.hit$/.test(control.path)) return ChanceInput;
  if (/^species\.[^.]+\.fire\.cover$/.test(control.path)) return PatchInput;
  switch (control.kind) {
    case "number":
    case "count":
      if (isTable(control.value)) return null;
      if (text !== null && !control.allowsAll) return TomlInput; // such as a patch's start
      return control.name.endsWith("seed") ? TomlInput : NumberInput;
    case "flag":
      return FlagInput;
    case "choice":
      return ChoiceInput;
    case "species":
      return SpeciesInput;
    case "text":
    case "path":
      return TextInput;
    default:
      return TomlInput;
  }
}

/** Whether the input has room to say what holds without a value. */
export const tellsWhenUnset = (Input: ComponentType<InputProps> | null) =>
  Input === TextInput || Input === TomlInput || Input === PatchInput;

const unsetText = ({ whenUnset }: Control) => whenUnset || "unset";

function FlagInput({ control: { path, value }, naming, assign }: InputProps) {
  return (
    <input
      {...naming}
      type="checkbox"
      role="switch"
      class="switch"
      checked={value === true}
      onChange={(event) => assign({ path, value: event.currentTarget.checked })}
    />
  );
}

function ChoiceInput({ control: { path, value, choices }, naming, assign }: InputProps) {
  return (
    <select
      {...naming}
      value={typeof value === "string" ? value : ""}
      onChange={(event) => assign({ path, value: event.currentTarget.value || null })}
    >
      {value === null && <option value="">unset</option>}
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

function PatchInput({ control, naming, assign }: InputProps) {
  const { path, value } = control;
  return (
    <select
      {...naming}
      value={typeof value === "string" ? value : ""}
      onChange={(event) => assign({ path, value: event.currentTarget.value || null })}
    >
      <option value="">{unsetText(control)}</option>
      {setup.value?.patchNames.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

/** A formula of the distance. While that is a plain number, it has a slider too. */
function ChanceInput(input: InputProps) {
  const { control, naming, assign } = input;
  const chance = Number(control.value);
  if (!(chance >= 0 && chance <= 1)) return <TextInput {...input} />;
  return (
    <>
      <input
        {...naming}
        type="range"
        class="slider"
        style={{ "--from": "0", "--to": String(chance) }}
        min={0}
        max={1}
        step={0.005}
        value={chance}
        onInput={(event) => assign({ path: control.path, value: event.currentTarget.value })}
      />
      <TextInput {...input} />
    </>
  );
}

function SpeciesInput({ control, naming, assign }: InputProps) {
  const chosen = [control.value].flat().filter((name) => typeof name === "string");
  const sets = setup.value?.groups.find((group) => group.path === "sets")?.controls ?? [];
  const names = new Set([
    ...(setup.value?.species ?? []).map(({ name }) => name),
    ...sets.filter(({ path }) => path !== control.path).map(({ name }) => name),
    ...["friends", "enemies"].filter((side) => control.takes.includes(`"${side}"`)),
    ...chosen,
  ]);
  const toggle = (name: string) => {
    const next = chosen.includes(name) ? chosen.filter((old) => old !== name) : [...chosen, name];
    const unsets = next.length === 0 && control.original === null;
    assign({ path: control.path, value: unsets ? null : next });
  };
  return (
    <div
      class="chips"
      role="group"
      aria-label={naming["aria-label"]}
      aria-describedby={naming["aria-describedby"]}
    >
      {[...names].map((name) => (
        <button
          key={name}
          type="button"
          class="chip"
          aria-pressed={chosen.includes(name)}
          onClick={() => toggle(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function TextInput({ control, naming, assign, cancel }: InputProps) {
  const { path, value } = control;
  const look = setup.value?.species.find(({ name }) => path === `species.${name}.color`);
  return (
    <>
      <TextBox
        {...naming}
        class="wide-box"
        text={typeof value === "string" ? value : ""}
        placeholder={value === null ? unsetText(control) : ""}
        onCommit={(text) => assign({ path, value: text || (control.default === "" ? "" : null) })}
        onCancel={cancel}
      />
      {look && (
        <input
          type="color"
          class="color-well"
          aria-label={`Pick the ${naming["aria-label"]}`}
          value={cssColor(look.color)}
          onInput={(event) => assign({ path, value: event.currentTarget.value })}
        />
      )}
    </>
  );
}

export function TomlInput({ control, naming, assign, cancel }: InputProps) {
  const { path, value, isFormula } = control;
  return (
    <>
      <TextBox
        {...naming}
        class="wide-box code"
        text={control.toml.replace(/^(["'])(=.*)\1$/, "$2")}
        placeholder={unsetText(control)}
        onCommit={(text) => assign(typed(path, text))}
        onCancel={cancel}
      />
      {isFormula && typeof value === "number" && (
        <span class="formula-result">→ {Number(value.toPrecision(6))}</span>
      )}
    </>
  );
}
