import type { Scene } from "../protocol/setup";
import { useSize } from "./hooks";
import { Bandit } from "./scenes/Bandit";
import { CartPole } from "./scenes/CartPole";
import { Chain } from "./scenes/Chain";
import { Graph } from "./scenes/Graph";
import { GridWorld } from "./scenes/GridWorld";
import { Mirage } from "./scenes/Mirage";
import type { SceneProps } from "./shot";
import { alternative } from "./words";
import "./art.css";
import "./scenes/scenes.css";

const FINITE_SCENES = {
  bandit: Bandit,
  mirage: Mirage,
  grid: GridWorld,
  chain: Chain,
  graph: Graph,
};

function AnyScene({ scene, ...rest }: SceneProps<Scene>) {
  if (scene.kind === "cartpole") return <CartPole scene={scene} {...rest} />;
  const Finite = FINITE_SCENES[scene.kind];
  return <Finite scene={scene} {...rest} />;
}

/** In a hurry, the bell drifts to where it spends its time. Only where that path is harmless. */
const DRIFTING_SCENES = ["bandit", "mirage", "chain"];
const DRIFT_MS = 450;

/** A world, as large as there is room for. Things glide to their places over `beat` milliseconds. */
export function Picture({
  beat,
  ...props
}: Omit<SceneProps<Scene>, "width" | "height"> & { beat: number }) {
  const { ref, width, height } = useSize();
  const drifts = props.hurried && DRIFTING_SCENES.includes(props.scene.kind);
  return (
    <div class="stage-picture" ref={ref} style={{ "--beat": `${drifts ? DRIFT_MS : beat}ms` }}>
      {width > 0 && height > 0 && (
        <svg
          class="art scene"
          width={width}
          height={height}
          role="img"
          aria-label={alternative(props.scene, props.moment)}
        >
          <rect class="sky" width={width} height={height} />
          <AnyScene {...props} width={width} height={height} />
          {props.moment?.estimates && !props.moment.truth && (
            <text class="soft middle haloed" x={width / 2} y={height - 5}>
              No truth to show: a loop here pays or costs without end.
            </text>
          )}
        </svg>
      )}
    </div>
  );
}
