const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  stop: "M7 7h10v10H7z",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9.5l6 6 6-6",
  next: "M5 12h14M13 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  flag: "M6 21V4M6 5h12l-3 4 3 4H6",
  bulb: "M9.5 20h5M9 16.5c0-2.5-3-3.5-3-7a6 6 0 0112 0c0 3.5-3 4.5-3 7z",
  link: "M10 14a4 4 0 005.7 0l3.3-3.3A4 4 0 0013.3 5L12 6.3M14 10a4 4 0 00-5.7 0L5 13.3A4 4 0 0010.7 19l1.3-1.3",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  more: "M4 12a1 1 0 102 0 1 1 0 00-2 0M11 12a1 1 0 102 0 1 1 0 00-2 0M18 12a1 1 0 102 0 1 1 0 00-2 0",
  help: "M8.5 9a3.5 3.5 0 115 3.2c-1 .5-1.5 1-1.5 2.3M12 18.5h.01",
  pin: "M12 16v5M7 16h10l-2-5V4H9v7z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  theme: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 4v16M12 9l5-2.5M12 13.5l7.5-3.5M12 18l7.5-4",
  star: "M12 4l2.5 5.2 5.5.8-4 4 1 5.6-5-2.7-5 2.7 1-5.6-4-4 5.5-.8z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, filled = false }: { name: IconName; filled?: boolean }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={filled ? "currentColor" : "none"} />
    </svg>
  );
}
