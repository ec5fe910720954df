import { CircleAlert, Unplug, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { keepingChanges } from "../controls/changes";
import { dismiss, hello, lost, messageOf, revive, toasts } from "../state";
import { Button, Icon, Message } from "../ui";
import "./messages.css";
import { start } from "./start";

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div
          key={toast.text}
          class={`toast toast-${toast.kind}`}
          role={toast.kind === "error" ? "alert" : "status"}
        >
          {toast.kind === "error" && <Icon of={CircleAlert} />}
          <p>
            <Message text={toast.text} />
          </p>
          <Button icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}

/** A banner and no dialog, so that what was typed can still be reached and copied. */
export function LostEngine() {
  const [trying, setTrying] = useState(false);
  if (!lost.value) return null;
  const hasRun = hello.value !== null;
  const retry = () => {
    setTrying(true);
    (hasRun ? keepingChanges(revive) : start())
      .catch((error: unknown) => (lost.value = messageOf(error)))
      .finally(() => setTrying(false));
  };
  return (
    <div class="lost-engine" role="alert">
      <Icon of={Unplug} />
      <p>
        <b>{hasRun ? "The engine has stopped." : "The engine could not start."}</b> {lost.value}{" "}
        {hasRun && "Your values and text stay on this page."}
      </p>
      <Button look="outlined" disabled={trying} onClick={retry}>
        Reconnect
      </Button>
    </div>
  );
}
