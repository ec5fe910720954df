import { Check, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { Icon } from "./Icon";
import "./menu.css";
import { nextIndex } from "./roving";

const margin = 6;

interface MenuProps extends Pick<ButtonProps, "icon" | "label" | "look" | "disabled" | "class"> {
  /** Shown on the button. */
  text?: ComponentChildren;
  /** MenuItems, and <hr /> between groups. */
  children: ComponentChildren;
}

/** A button that opens a list of commands. */
export function Menu({ text, children, ...button }: MenuProps) {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const close = () => {
    opener?.focus();
    setOpener(null);
  };
  return (
    <>
      <Button
        {...button}
        aria-haspopup="menu"
        aria-expanded={opener !== null}
        onClick={(event) => setOpener(opener ? null : event.currentTarget)}
      >
        {text}
      </Button>
      {opener && (
        <List opener={opener} close={close}>
          {children}
        </List>
      )}
    </>
  );
}

function List(props: { opener: HTMLElement; close: () => void; children: ComponentChildren }) {
  const { opener, close } = props;
  const list = useRef<HTMLDivElement>(null);
  const items = () => [...(list.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  useLayoutEffect(() => {
    if (list.current) place(list.current, opener.getBoundingClientRect());
    items()[0]?.focus();
    const closeIfOutside = (event: Event) => {
      const path = event.composedPath();
      if (!path.some((target) => target === list.current || target === opener)) close();
    };
    addEventListener("pointerdown", closeIfOutside, true);
    return () => removeEventListener("pointerdown", closeIfOutside, true);
  }, [opener]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape" || event.key === "Tab") close();
    const all = items();
    const next = nextIndex(event.key, all.indexOf(event.target as HTMLElement), all.length);
    if (next === null) return;
    event.preventDefault();
    all[next]?.focus();
  };

  return (
    <div
      ref={list}
      class="menu"
      role="menu"
      aria-label={opener.getAttribute("aria-label") ?? opener.textContent}
      onKeyDown={onKeyDown}
      // First, so that a dialog which the item opens gives the focus back to the button.
      onClickCapture={() => opener.focus()}
      onClick={close}
    >
      {props.children}
    </div>
  );
}

/** Below the button if there is room, and always within the window. */
function place(list: HTMLElement, button: DOMRect): void {
  const { width, height } = list.getBoundingClientRect();
  const fitsBelow = button.bottom + height + 2 * margin <= innerHeight;
  const top = fitsBelow ? button.bottom + margin : button.top - margin - height;
  list.style.top = `${Math.max(top, margin)}px`;
  list.style.left = `${Math.max(Math.min(button.left, innerWidth - width - margin), margin)}px`;
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Soft text at the right: a key, a file's ending. */
  hint?: string;
  /** A second line, which explains it. */
  detail?: string;
  /** Makes it one of several choices. */
  checked?: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ComponentChildren;
}

export function MenuItem(props: MenuItemProps) {
  const { icon, hint, detail, checked, disabled, onSelect, children } = props;
  const shape = checked ? Check : icon;
  return (
    <button
      type="button"
      class="menu-item"
      role={checked === undefined ? "menuitem" : "menuitemradio"}
      aria-checked={checked}
      tabIndex={-1}
      disabled={disabled}
      onClick={onSelect}
    >
      <span class="menu-icon">{shape && <Icon of={shape} size={16} />}</span>
      <span class="menu-text" data-detail={detail}>
        {children}
      </span>
      {hint && (
        <span class="soft" aria-hidden="true">
          {hint}
        </span>
      )}
    </button>
  );
}
