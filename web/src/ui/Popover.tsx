import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** Names the panel. */
  label: string;
  button: (attributes: { popovertarget: string; "aria-haspopup": "dialog" }) => ComponentChildren;
  children: (close: () => void) => ComponentChildren;
}

const GAP = 8;

/** A button and the small panel that it opens. The browser handles Escape and clicks outside. */
export function Popover({ label, button, children }: Props) {
  const id = useId();
  const panel = useRef<HTMLSpanElement>(null);
  const [open, setOpen] = useState(false);

  useLayoutEffect(() => {
    const element = panel.current;
    if (!open || !element) return;
    const opener = element.previousElementSibling as Element;
    const follow = () => placeBeside(element, opener);
    // The panel is filled before the browser shows it, and has no size or focus until then.
    requestAnimationFrame(() => {
      follow();
      element.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    });
    const watching = new AbortController();
    addEventListener("scroll", follow, { capture: true, signal: watching.signal });
    addEventListener("resize", follow, { signal: watching.signal });
    return () => watching.abort();
  }, [open]);

  return (
    <>
      {button({ popovertarget: id, "aria-haspopup": "dialog" })}
      <span
        ref={panel}
        id={id}
        class="popover card"
        popover="auto"
        role="dialog"
        aria-label={label}
        onBeforeToggle={({ newState }) => newState === "open" && setOpen(true)}
        // Emptied only once it is hidden, or the browser would not hand the focus back.
        onToggle={({ newState }) => setOpen(newState === "open")}
      >
        {open && children(() => panel.current?.hidePopover())}
      </span>
    </>
  );
}

/** A popover behind a button that shows only an icon. */
export function IconPopover({ icon, ...props }: Omit<Props, "button"> & { icon: IconName }) {
  const button: Props["button"] = (attributes) => (
    <button type="button" class="button-quiet icon-button" aria-label={props.label} {...attributes}>
      <Icon name={icon} />
    </button>
  );
  return <Popover {...props} button={button} />;
}

/** Under the button if there is room, else over it, else as low as the window allows. */
function placeBeside(panel: HTMLElement, button: Element): void {
  const { left, top, bottom } = button.getBoundingClientRect();
  const lowest = innerHeight - panel.offsetHeight - GAP;
  const over = top - panel.offsetHeight - GAP;
  const y = bottom + GAP > lowest && over >= GAP ? over : Math.min(bottom + GAP, lowest);
  const x = Math.min(left, document.documentElement.clientWidth - panel.offsetWidth - GAP);
  panel.style.setProperty("--x", `${Math.max(GAP, x)}px`);
  panel.style.setProperty("--y", `${Math.max(GAP, y)}px`);
}
