import "./confetti.css";

const COLOURS = ["accent", "weight", "rewards", "guess", "good"];

/** A fan of pieces, thrown up and to the right with uneven force. */
const PIECES = Array.from({ length: 30 }, (_, index) => {
  const angle = 0.15 + index * 0.05;
  const force = 120 + ((index * 7) % 11) * 22;
  return {
    "--x": `${Math.cos(angle) * force * 0.8}px`,
    "--y": `${-Math.sin(angle) * force * 0.6}px`,
    background: `var(--${COLOURS[index % COLOURS.length]})`,
  };
});

export function Confetti() {
  return (
    <span class="confetti" aria-hidden="true">
      {PIECES.map((style) => (
        <i key={style["--x"]} style={style} />
      ))}
    </span>
  );
}
