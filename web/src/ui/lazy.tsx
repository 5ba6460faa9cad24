import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

/** A component whose code is fetched when it first shows. */
export function lazy<P extends object>(
  load: () => Promise<FunctionComponent<P>>,
): FunctionComponent<P> {
  const loaded = signal<FunctionComponent<P> | null>(null);
  let requested = false;
  const request = async () => {
    requested = true;
    loaded.value = await load().catch(() => LoadFailure);
  };
  return (props) => {
    if (!requested) request();
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}

export function LoadFailure() {
  return (
    <p class="fault row" role="alert">
      A part of the game could not be fetched.
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}
