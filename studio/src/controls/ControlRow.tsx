import { Info, RotateCcw, Undo2 } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import type { Assignment, Control } from "../engine/protocol";
import { assignedToml } from "../files/toml";
import { Button, Icon, Message } from "../ui";
import { change, drafts, errors, reset, staged, withdraw } from "./changes";
import { useCount, withPlaced } from "./counts";
import { inputFor, type InputProps, tellsWhenUnset, TomlInput } from "./inputs";
import { capitalized, pathInWords, tellingKeys, words } from "./labels";
import { NumberInput } from "./NumberInput";
import { isChanged, undoing } from "./original";
import { isTable, otherForms, partsOf, same, withAssignment } from "./values";

interface ControlRowProps {
  control: Control;
  /** Whether the label also names the control's table, as it must outside that table. */
  standalone?: boolean;
}

/** A parameter's label, unit, input, help and state. */
export function ControlRow({ control: current, standalone = false }: ControlRowProps) {
  const { path, live } = current;
  const [helping, setHelping] = useState(false);
  const id = useId();
  const waiting = staged.value.get(path);
  const error = errors.value.get(path);
  const setting = withAssignment(current, drafts.value.get(path) ?? waiting);
  const count = useCount(setting);
  const control = withPlaced(setting);
  const changed = isChanged(control);
  const name = pathInWords(path);

  const assign = (assignment: Assignment) => {
    const undoes = "value" in assignment && same(assignment.value, current.value);
    if (undoes && !live) withdraw(path);
    else for (const one of count?.reach(assignment) ?? [assignment]) change(one, live);
  };
  const input: InputProps = {
    control: count?.control ?? control,
    naming: {
      "aria-label": name,
      "aria-describedby": error ? `${id}-error ${id}-help` : `${id}-help`,
      "aria-invalid": error !== undefined,
    },
    assign,
    cancel: () => error && withdraw(path),
  };
  const Input = inputFor(input.control);
  const isOneLine = !Input || control.kind === "flag" || control.kind === "choice";

  return (
    <div class={`control ${isOneLine ? "one-line" : ""} ${changed ? "changed" : ""}`}>
      <button
        type="button"
        class="control-label"
        title={control.help}
        aria-label={`Help on ${name}`}
        aria-expanded={helping}
        onClick={() => setHelping(!helping)}
      >
        <Label control={control} standalone={standalone} />
        <Icon of={Info} size={13} />
      </button>
      {!isOneLine && <span class="control-unit">{count?.note ?? control.unit}</span>}
      <div class="control-input">{Input && <Input {...input} />}</div>
      {(changed || waiting) && (
        <Button
          class={Input === NumberInput ? "control-undo in-box" : "control-undo"}
          icon={Undo2}
          label={`Set ${name} back to ${assignedToml(undoing(control))?.slice(0, 40) ?? "unset"}`}
          onClick={() => assign(undoing(control))}
        />
      )}
      {input.control.value === null && control.whenUnset && !tellsWhenUnset(Input) && (
        <p class="control-note soft">Unset: {control.whenUnset}</p>
      )}
      {error && (
        <p id={`${id}-error`} class="control-note error" role="alert">
          <Message text={error} />
        </p>
      )}
      {waiting && (
        <p class="control-note control-waiting" role="status">
          This change needs a restart.
          <Button icon={RotateCcw} look="outlined" onClick={reset}>
            Restart now
          </Button>
        </p>
      )}
      <div class="control-note control-help" hidden={!helping}>
        <p id={`${id}-help`}>
          {control.help} {!live && "A change needs a restart."}
        </p>
        {helping && <Details {...input} />}
      </div>
      {!Input && (
        <div class="control-parts">
          {partsOf(control).map((part) => (
            <ControlRow key={part.path} control={part} />
          ))}
        </div>
      )}
    </div>
  );
}

function Label({ control, standalone }: Required<ControlRowProps>) {
  const own = words(control.path.split(".").at(-1) ?? control.name);
  const table = standalone ? tellingKeys(control.path).slice(0, -1).map(words).join(" · ") : "";
  return (
    <span>
      {table && <span class="soft">{capitalized(table)} · </span>}
      <span class="control-name">{table ? own : capitalized(own)}</span>
    </span>
  );
}

const withCommas = (text: string) =>
  text.replace(/(?<![.\d])\d{5,}/g, (digits) => BigInt(digits).toLocaleString("en-US"));

/** What a parameter takes, and the ways to give it another shape. */
function Details(input: InputProps) {
  const { control, naming, assign } = input;
  const forms = otherForms(control);
  return (
    <>
      <p class="soft">
        <code>{control.path}</code> takes {withCommas(control.takes)}.
      </p>
      {forms.length > 0 && (
        <div class="chips">
          {forms.map(({ title, value }) => (
            <button
              key={title}
              type="button"
              class="chip"
              onClick={() => assign({ path: control.path, value })}
            >
              {title}
            </button>
          ))}
        </div>
      )}
      {isTable(control.value) && !control.isFormula && (
        <div class="control-input">
          <TomlInput
            {...input}
            naming={{ ...naming, "aria-label": `${naming["aria-label"]} as TOML` }}
          />
        </div>
      )}
    </>
  );
}
