import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type uPlot from "uplot";
import { isDark } from "../app/theme";
import { createPlot, type Drawing, dataOf } from "./plot";

/** Builds the plot anew only when its lines or the theme change; new points just flow in. */
export function usePlot(drawing: Drawing) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const latest = useRef(drawing);
  latest.current = drawing;
  const { lines, chart } = drawing;
  const shape = [isDark.value, chart.marks.length, lines.map((l) => l.series.id + l.faint)].join();

  // A first plot is slow to build, so each gets a task of its own and the page stays responsive.
  const [isDue, setDue] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setDue(true));
    return () => clearTimeout(timer);
  }, []);

  useLayoutEffect(() => {
    if (!isDue) return;
    const element = box.current as HTMLElement;
    const built = createPlot(element, () => latest.current);
    plot.current = built;
    const resizing = new ResizeObserver(() =>
      built.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      built.destroy();
    };
  }, [shape, isDue]);
  useLayoutEffect(() => plot.current?.setData(dataOf(drawing)), [drawing]);
  return box;
}
