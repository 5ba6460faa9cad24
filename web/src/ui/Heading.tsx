import { useLayoutEffect, useRef } from "preact/hooks";
import { visit } from "../app/route";

/** A screen's heading. It names the tab, and takes the focus after a move between screens. */
export function Heading({ text }: { text: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${text} · Bellman`;
    if (visit.peek().number === 1) return;
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [text]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}
