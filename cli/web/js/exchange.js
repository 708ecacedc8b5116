// What passes between the game and the rest of the machine: files in and out, and the clipboard.

import { element } from "./curtain.js";

/** @typedef {import("./python.js").Python} Python */

/** More than any file that the game reads, each of which has a limit of its own. */
const MOST_BYTES = 257 * 1024 * 1024;

/** @param {Python} game */
export function serveExchange(game) {
  /** @param {string} kind @param {File | undefined} file */
  const hand = async (kind, file) => {
    if (!file) return;
    try {
      const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
      game.send(kind, { name: file.name }, [bytes]);
    } catch {
      game.send(kind, { name: file.name });
    }
  };

  const chooser = /** @type {HTMLInputElement} */ (element("chooser"));
  game.on("choose", () => chooser.click());
  chooser.addEventListener("change", async () => {
    await hand("chosen", chooser.files?.[0]);
    chooser.value = "";
  });

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (event.target instanceof HTMLInputElement && !event.dataTransfer?.files.length) return;
    event.preventDefault();
    hand("dropped", event.dataTransfer?.files[0]);
  });

  game.on("download", ({ name }, [bytes]) => {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  game.on("copy", ({ text }) => copy(text));
  game.on("share", ({ text }) => share(text));
}

/** Through a phone's own sheet, where there is one. @param {string} text */
async function share(text) {
  try {
    await navigator.share({ text });
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "AbortError") await copy(text);
  }
}

/** Plain http has no clipboard API, and there the older command still works. @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    holder.className = "spoken";
    document.body.append(holder);
    holder.select();
    document.execCommand("copy");
    holder.remove();
    focused?.focus({ preventScroll: true });
  }
}
