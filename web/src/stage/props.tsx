/** The things that worlds are furnished with. Each stands with the middle of its base at (x, y). */

interface Placed {
  x: number;
  y: number;
  size: number;
}

/** Draws art that was made `drawn` units wide at the size and place asked for. */
function place({ x, y, size }: Placed, drawn: number): string {
  return `translate(${x} ${y}) scale(${size / drawn})`;
}

/** A slot machine, 1.1 times as tall as its `size`. */
export function Machine(props: Placed & { index: number; pulled?: boolean; numbered?: boolean }) {
  return (
    <g class={`machine paint-${props.index % 4}`} transform={place(props, 40)}>
      <g class={props.pulled ? "lever lever-pulled" : "lever"}>
        <path class="outline" d="M14-17h4.5v-14" />
        <circle class="knob" cx="18.5" cy="-33" r="3" />
      </g>
      <path class="cabinet" d="M-15 0v-33q0-11 15-11t15 11v33z" />
      <circle class={props.pulled ? "lamp lamp-lit" : "lamp"} cy="-38.5" r="2.4" />
      <rect class="window" x="-11" y="-33" width="22" height="17" rx="3" />
      {props.numbered ? (
        <text class="machine-number" y="-19.5">
          {props.index + 1}
        </text>
      ) : (
        <path class="reels" d="M-6-24.5h.01M0-24.5h.01M6-24.5h.01" />
      )}
      <path class="outline" d="M-6-8h12" />
    </g>
  );
}

/** An arched door, 1.6 times as tall as its `size`. */
export function Door(props: Placed & { side: "left" | "right"; open?: boolean }) {
  const arch = "M-20 0v-42a20 20 0 0 1 40 0v42z";
  return (
    <g class={`door paint-${props.side === "left" ? 0 : 1}`} transform={place(props, 40)}>
      <path class="door-frame" d="M-24 0v-42a24 24 0 0 1 48 0v42z" />
      <path class={`doorway doorway-${props.side}`} d={arch} />
      <g class={props.open ? "door-leaf door-open" : "door-leaf"}>
        <path class="cabinet" d={arch} />
        <path class="planks" d="M-7-60v59M7-60v59" />
        <circle class="lamp lamp-lit" cx="13" cy="-24" r="2.6" />
      </g>
    </g>
  );
}

export function Flag(props: Placed) {
  return (
    <g transform={place(props, 24)}>
      <path class="flag" d="M-5-22q4-2 7 0t8 0v10q-5 2-8 0t-7 0z" />
      <path class="outline" d="M-5-23v23M-9 0h8" />
    </g>
  );
}

export function Cloud(props: Placed) {
  return (
    <path
      class="cloud"
      transform={place(props, 60)}
      d="M-22 0a8 8 0 0 1 0-16a13 13 0 0 1 24-5a10 10 0 0 1 17 6a7.5 7.5 0 0 1 3 15z"
    />
  );
}

export function Tree(props: Placed) {
  return (
    <g transform={place(props, 24)}>
      <path class="trunk" d="M0 0v-14" />
      <path class="leaves" d="M0-36c7 0 12 12 12 18s-5 8-12 8s-12-2-12-8s5-18 12-18z" />
    </g>
  );
}

/** A town house, about 1.3 times as tall as its `size`; `index` varies its paint and its roof. */
export function House(props: Placed & { index: number }) {
  const eaves = 34 + ((props.index * 7) % 3) * 8;
  return (
    <g class={`paint-${props.index % 4}`} transform={place(props, 40)}>
      <path class="plaster" d={`M-18 0v${-eaves}h36V0z`} />
      <path class="earth" d={`M-21 ${-eaves}l21-14l21 14z`} />
      <path class="pane" d={`M-12 ${7 - eaves}h8v9h-8zM4 ${7 - eaves}h8v9h-8z`} />
      <path class="earth" d="M-4.5 0v-9a4.5 4.5 0 0 1 9 0v9z" />
    </g>
  );
}

/** Rolling hills across a scene, from about `y` down to its bottom edge. */
export function Hills({ y, width, height }: { y: number; width: number; height: number }) {
  return (
    <path
      class="hill"
      d={`M0 ${y}q${width * 0.2} -50 ${width * 0.5} -10t${width * 0.5} -10V${height}H0z`}
    />
  );
}

/** A cart whose deck is `size` / 2.5 above the rail. */
export function Cart(props: Placed) {
  return (
    <g class="paint-0" transform={place(props, 60)}>
      <rect class="cabinet" x="-30" y="-24" width="60" height="17" rx="5" />
      {[-17, 17].map((x) => (
        <g key={x}>
          <circle class="wheel" cx={x} cy="-7" r="7" />
          <circle class="window" cx={x} cy="-7" r="2.5" />
        </g>
      ))}
    </g>
  );
}

/** Marks the choice that the learner likes best. Centred on (x, y). */
export function Star(props: Placed) {
  return (
    <path
      class="star"
      transform={place(props, 20)}
      d="M0-10l3 6.3l6.8.9l-5 4.8l1.3 6.8l-6.1-3.3l-6.1 3.3l1.3-6.8l-5-4.8l6.8-.9z"
    />
  );
}

/** Pennants along the top edge, from `x` to `to`. */
export function Bunting({ x, to }: { x: number; to: number }) {
  const count = Math.max(0, Math.floor((to - x) / 22));
  return (
    <>
      {Array.from({ length: count }, (_, index) => (
        <path
          key={index}
          class={`pennant paint-${index % 4}`}
          d={`M${to - 22 * (index + 1) - 2} 0h18l-9 ${index % 2 ? 13 : 17}z`}
        />
      ))}
    </>
  );
}
