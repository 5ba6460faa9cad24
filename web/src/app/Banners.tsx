import type { ComponentChildren } from "preact";
import { engineStatus, retryEngine } from "../engine/client";
import { updateReady } from "../engine/offline";
import { exportProgress } from "../progress/SaveFile";
import { storageFault } from "../progress/storage";
import { damagedCopies, discardDamagedCopies, newerProgress } from "../progress/store";
import { download } from "../ui/files";
import { notice } from "./notices";

const CANNOT_SAVE = {
  blocked: "This browser blocks storage, so the game can’t save your progress.",
  full: "This browser’s storage is full, so the game can’t save your progress.",
};

/** Everything that the player should know whichever screen they are on. */
export function Banners() {
  const engine = engineStatus.value;
  const newer = newerProgress.value;
  const dismiss = () => {
    notice.value = null;
  };
  const downloadDamaged = () => {
    for (const text of damagedCopies.value) download("bellman-damaged-progress.txt", text);
  };
  return (
    <aside class="banners" aria-label="Notices">
      {engine.state === "failed" && (
        <Banner bad actions={{ "Try again": retryEngine }}>
          {engine.message}
        </Banner>
      )}
      {storageFault.value && (
        <Banner bad actions={{ "Save to a file": exportProgress }}>
          {CANNOT_SAVE[storageFault.value]} You can still play.
        </Banner>
      )}
      {damagedCopies.value.length > 0 && (
        <Banner
          bad
          actions={{ "Download it": downloadDamaged, "Discard it": discardDamagedCopies }}
        >
          Your stored progress was damaged, and has been set aside untouched.
        </Banner>
      )}
      {newer !== null && (
        <Banner bad actions={{ "Download it": () => download("bellman-progress.json", newer) }}>
          Your stored progress comes from a newer version of the game. This version leaves it as it
          is, and can’t save.
        </Banner>
      )}
      {updateReady.value && (
        <Banner actions={{ Update: updateReady.value }}>A new version of the game is ready.</Banner>
      )}
      {notice.value && (
        <Banner key={notice.value.text} bad={notice.value.bad} actions={{ Dismiss: dismiss }}>
          {notice.value.text}
        </Banner>
      )}
    </aside>
  );
}

interface Props {
  bad?: boolean;
  actions: Record<string, () => void>;
  children: ComponentChildren;
}

function Banner({ bad = false, actions, children }: Props) {
  return (
    <div class="banner arrives" data-bad={bad}>
      <p role={bad ? "alert" : "status"}>{children}</p>
      {Object.entries(actions).map(([label, act]) => (
        <button key={label} type="button" onClick={() => act()}>
          {label}
        </button>
      ))}
    </div>
  );
}
