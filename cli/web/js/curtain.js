// The progress bar, and the notices that stand in front of everything and need no Python.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} share From 0 to 1. @param {string} [words] */
export function showProgress(share, words) {
  element("progress").setAttribute("aria-valuenow", String(Math.round(100 * share)));
  element("progress").style.setProperty("--share", String(share));
  if (words) element("status").textContent = words;
}

/**
 * Stays until its button is pressed.
 * @param {string} heading @param {string} words @param {string} button @param {string} [details]
 * @returns {Promise<void>}
 */
export function notice(heading, words, button, details = "") {
  document.title = `${heading} - Deepdraft`;
  element("heading").textContent = heading;
  element("words").textContent = words;
  element("details").textContent = details;
  element("button").textContent = button;
  const show = (/** @type {boolean} */ isShown) => {
    element("curtain").hidden = !isShown;
    element("game").inert = isShown;
  };
  show(true);
  element("button").focus();
  return new Promise((resolve) => {
    element("button").onclick = () => {
      show(false);
      resolve();
    };
  });
}
