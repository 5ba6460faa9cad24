import type { LevelInfo, WorldInfo } from "../protocol/catalog";
import { Mascot } from "../stage/Mascot";
import { Heading } from "../ui/Heading";

interface Props {
  message: string;
  instead?: LevelInfo | WorldInfo;
}

export function BrokenLink({ message, instead }: Props) {
  return (
    <main class="message-screen">
      <Mascot mood="sad" size={96} />
      <Heading text="This link can’t be opened" />
      <p class="fault" role="alert">
        {message}
      </p>
      <p>Nothing was run, and your progress is as it was.</p>
      <p class="row">
        {instead && (
          <a class="button button-main" href={instead.start.link}>
            Open “{"title" in instead ? instead.title : instead.name}” from its start
          </a>
        )}
        <a class="button" href="#/levels">
          See all levels
        </a>
      </p>
    </main>
  );
}
