import type { EquationLine } from "../protocol/setup";

const MEANINGS: [symbol: string, meaning: string][] = [
  ["Q(s, a)", "the estimate for action a in state s"],
  ["y", "the target that it moves toward"],
  ["s′", "the state where the guess is made"],
  ["N", "how many targets this estimate has had"],
  ["γ", "the discount: how much a later reward counts"],
  ["λ", "the share of the target that looks one step further"],
  ["π", "the chance that an action is picked"],
  ["θ", "the network’s weights"],
  ["∇", "the slope: how the error changes with each weight"],
];

/** Says what each symbol in an equation stands for. */
export function Symbols({ lines }: { lines: EquationLine[] }) {
  const text = lines.flatMap((line) => line.map((piece) => piece.text)).join("");
  return (
    <dl class="microscope-symbols">
      {MEANINGS.filter(([symbol]) => text.includes(symbol)).map(([symbol, meaning]) => (
        <div key={symbol}>
          <dt>{symbol}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
