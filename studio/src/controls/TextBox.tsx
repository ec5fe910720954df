import type { InputHTMLAttributes } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

export interface Naming {
  "aria-label": string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
}

interface TextBoxProps extends Naming, Pick<InputHTMLAttributes, "placeholder" | "id"> {
  text: string;
  class?: string;
  onCommit: (text: string) => void;
  /** Escape was pressed. */
  onCancel?: () => void;
  /** An arrow key was pressed: 1 for up, −1 for down. */
  onNudge?: (direction: number) => void;
}

/**
 * Commits on leaving. Enter leaves, which gives the keys back to the page. Text that was refused
 * stays, to be mended.
 */
export function TextBox({ text, onCommit, onCancel, onNudge, ...rest }: TextBoxProps) {
  const [typing, setTyping] = useState<string | null>(null);
  const [sent, setSent] = useState<string | null>(null);
  const refused = rest["aria-invalid"] ?? false;
  const box = useRef<HTMLInputElement>(null);
  const wasEntered = useRef(false);
  useEffect(() => {
    if (!refused) setSent(null);
    if (!wasEntered.current) return;
    if (!refused) box.current?.blur();
    else if (document.activeElement === document.body) box.current?.focus();
  }, [refused]);

  const commit = () => {
    setTyping(null);
    if (typing === null || (typing === text && !refused)) return;
    setSent(typing);
    onCommit(typing);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    wasEntered.current = event.key === "Enter";
    if (event.key === "Enter") {
      if (refused) commit();
      else box.current?.blur();
    } else if (event.key === "Escape") {
      if (typing === null) box.current?.blur();
      setTyping(null);
      onCancel?.();
    } else if (onNudge && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      setTyping(null);
      onNudge(event.key === "ArrowUp" ? 1 : -1);
    }
  };

  return (
    <input
      {...rest}
      ref={box}
      type="text"
      value={typing ?? (refused ? sent : null) ?? text}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => setTyping(event.currentTarget.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}
