import type { EquationLine, Role } from "../protocol/setup";
import "./equation.css";

const ROLE_NAMES: Record<Role, string> = {
  weight: "weight of new data",
  rewards: "real rewards",
  guess: "the guess",
};

function Piece({ piece }: { piece: EquationLine[number] }) {
  const Tag = piece.shift ?? "span";
  return <Tag>{piece.text}</Tag>;
}

/** Neighbours with one role, so that a term and its subscripts share an underline. */
function terms(line: EquationLine): { role: Role | null; pieces: EquationLine }[] {
  const found: { role: Role | null; pieces: EquationLine }[] = [];
  for (const piece of line) {
    const last = found.at(-1);
    if (last?.role === piece.role) last.pieces.push(piece);
    else found.push({ role: piece.role, pieces: [piece] });
  }
  return found;
}

/** A sentence's equation. Each of the three colours also has its own underline, and a key names them. */
export function Equation({ lines }: { lines: EquationLine[] }) {
  const roles = (Object.keys(ROLE_NAMES) as Role[]).filter((role) =>
    lines.some((line) => line.some((piece) => piece.role === role)),
  );
  return (
    <div class="equation">
      {lines.map((line, row) => (
        <p key={row} class="equation-line">
          {terms(line).map(({ role, pieces }, column) => (
            <span
              key={column}
              class={role ? `inked inked-${role}` : undefined}
              title={role ? ROLE_NAMES[role] : undefined}
            >
              {pieces.map((piece, index) => (
                <Piece key={index} piece={piece} />
              ))}
            </span>
          ))}
        </p>
      ))}
      <p class="equation-key">
        {roles.map((role) => (
          <span key={role} class={`inked inked-${role}`}>
            {ROLE_NAMES[role]}
          </span>
        ))}
      </p>
    </div>
  );
}
