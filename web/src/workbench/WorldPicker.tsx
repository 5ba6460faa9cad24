import "./workbench.css";
import { catalog } from "../app/catalog";
import { Heading } from "../ui/Heading";
import { Prose } from "../ui/Prose";

export function WorldPicker({ current }: { current: string }) {
  return (
    <div class="brief">
      <div class="brief-title">
        <Heading text="Workbench" />
        <p class="eyebrow">Any sentence, any world</p>
      </div>
      <nav class="worlds" aria-label="Worlds">
        {catalog.worlds.map(({ id, name, start }) => (
          <a key={id} class="button" href={start.link} aria-current={id === current}>
            {name}
          </a>
        ))}
      </nav>
      <p class="aside">
        <Prose text={catalog.worlds.find(({ id }) => id === current)?.about ?? ""} />
      </p>
    </div>
  );
}
