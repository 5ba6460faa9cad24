import { useSignal } from "@preact/signals";
import { catalog } from "../app/catalog";
import { messageOf, tell, warn } from "../app/notices";
import { FileButton } from "../ui/FileButton";
import { download, readText } from "../ui/files";
import { read, write } from "./format";
import { progress, record, startOver } from "./store";

export function exportProgress(): void {
  download("bellman-progress.json", write(progress.value));
}

export async function importProgress(file: File): Promise<void> {
  try {
    record(read(await readText(file, catalog.limits.file_bytes)));
    tell(`The progress in ${file.name} was added to yours.`);
  } catch (error) {
    warn(`${file.name} was not imported, and nothing has changed. ${messageOf(error)}`);
  }
}

export function SaveFile() {
  const asking = useSignal(false);
  const erase = () => {
    startOver();
    asking.value = false;
    tell("Your progress was erased.");
  };
  return (
    <div class="row">
      <button type="button" onClick={exportProgress}>
        Export progress
      </button>
      <FileButton label="Import progress" accept=".json" onFile={importProgress} />
      <button
        type="button"
        class="button-quiet"
        aria-expanded={asking.value}
        onClick={() => {
          asking.value = !asking.value;
        }}
      >
        {asking.value ? "Keep my progress" : "Start over…"}
      </button>
      {asking.value && (
        <button type="button" class="button-main" onClick={erase}>
          Erase all progress
        </button>
      )}
    </div>
  );
}
