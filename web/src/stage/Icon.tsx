const SHAPES = {
  play: "M5 3l8 5l-8 5z",
  pause: "M4 3h2v10h-2zM10 3h2v10h-2z",
  back: "M3.5 4v8M12 4l-6 4l6 4z",
  forward: "M12.5 4v8M4 4l6 4l-6 4z",
  up: "M8 13v-6M4 7l4-4l4 4z",
  right: "M3 8h6M9 4l4 4l-4 4z",
  down: "M8 3v6M4 9l4 4l4-4z",
  left: "M13 8h-6M7 4l-4 4l4 4z",
};

export type Shape = keyof typeof SHAPES;

export function Icon({ shape }: { shape: Shape }) {
  return (
    <svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={SHAPES[shape]}
        fill="currentColor"
        stroke="currentColor"
        stroke-width="1.6"
        stroke-linejoin="round"
        stroke-linecap="round"
      />
    </svg>
  );
}
