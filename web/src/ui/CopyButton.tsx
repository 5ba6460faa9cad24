import { useSignal } from "@preact/signals";
import { Dialog } from "./Dialog";
import { Icon, type IconName } from "./Icon";

interface Props {
  label: string;
  icon?: IconName;
  /** Null where there turns out to be nothing to copy. */
  text: () => string | Promise<string | null>;
}

/** Where the clipboard is out of reach, as on a plain http:// host, it shows the text instead. */
export function CopyButton({ label, icon, text }: Props) {
  const copied = useSignal(false);
  const uncopied = useSignal<string | null>(null);
  const copy = async () => {
    const content = await text();
    if (content === null) return;
    try {
      await navigator.clipboard.writeText(content);
      copied.value = true;
      setTimeout(() => {
        copied.value = false;
      }, 2000);
    } catch {
      uncopied.value = content;
    }
  };
  return (
    <>
      <button type="button" class="button-quiet copy-button" data-copied={copied} onClick={copy}>
        {icon && <Icon name={icon} />}
        {label}
      </button>
      <span class="screen-reader-only" role="status">
        {copied.value && "Copied"}
      </span>
      {uncopied.value !== null && (
        <Dialog
          title="Copy this by hand"
          onClose={() => {
            uncopied.value = null;
          }}
        >
          <pre class="copy-by-hand">{uncopied.value}</pre>
        </Dialog>
      )}
    </>
  );
}
