import { useEffect, useState } from "preact/hooks";
import { ask, engineStatus, Refusal } from "../engine/client";
import { Mascot } from "../stage/Mascot";
import { Heading } from "../ui/Heading";
import { BrokenLink } from "./BrokenLink";
import { levelById } from "./catalog";
import { levelFilesRestored } from "./levelFiles";
import { arrive, tidyAddress } from "./route";

/** A link whose level the page cannot make out. Python either finds it or says what is wrong. */
export function UnknownLink({ link }: { link: string }) {
  const [fault, setFault] = useState<string | null>(null);
  const ready = levelFilesRestored.value && engineStatus.value.state === "ready";
  useEffect(() => {
    if (!ready) return;
    let current = true;
    ask("describe", { link }).then(
      ({ level, link: canonical }) => {
        if (!current) return;
        if (level !== "workbench" && !levelById(level)) {
          return setFault(`The level “${level}” was removed from this browser.`);
        }
        tidyAddress(canonical);
        arrive();
      },
      (error) => error instanceof Refusal && setFault(error.message),
    );
    return () => {
      current = false;
    };
  }, [link, ready]);

  if (fault !== null) return <BrokenLink message={fault} />;
  return (
    <main class="message-screen">
      <Mascot mood="thinking" size={96} />
      <Heading text="Reading this link…" />
    </main>
  );
}
