// Tells the game of presses, typing and keys.

/** @typedef {import("./screen.js").Screen} Screen */

/** @type {Record<string, string>} */
const KEYS = { " ": "space", ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
/** @type {Record<string, number>} */
const STEPS = { up: -1, left: -1, down: 1, right: 1 };

/** Nothing for a key that is the browser's. @param {KeyboardEvent} event */
export function keyName(event) {
  // Safari ends a composition before the Enter that confirms it, and marks that Enter with 229 alone.
  if (event.isComposing || event.keyCode === 229) return undefined;
  if (event.ctrlKey || event.altKey || event.metaKey || /^(Tab|Shift|F\d+)$/.test(event.key))
    return undefined;
  return KEYS[event.key] ?? event.key.toLowerCase();
}

/** @param {Screen} screen */
export function serveInput(screen) {
  const { root } = screen;
  /** @param {Element} target @param {string | undefined} name @param {string[]} value */
  const use = (target, name, ...value) =>
    screen.tell("use", { layer: target.closest(".layer")?.id, name, value });

  /** @type {Element | null} */
  let lastPressed = null;
  root.addEventListener("click", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const button = target.closest("button");
    const [layer, before] = [target.closest(".layer"), lastPressed];
    lastPressed = layer;
    // The second half of a double click must not land on what the first half opened.
    if (event.detail > 1 && layer !== before) return;
    if (target.matches(".scrim")) use(target, "Close");
    if (!button) return;
    const { action, look, do: name } = button.dataset;
    if (action) root.classList.remove("peek");
    if (action) use(button, "action", action);
    else if (look) use(button, "look", look);
    else if (name) use(button, name);
  });

  root.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.dataset.look) use(field, "look", `${field.dataset.look} ${field.value}`);
    else use(field, field.dataset.do ?? "typed", field.value);
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
    use(form, form.dataset.do, field.value);
    if ("clears" in form.dataset) field.value = "";
    field.focus();
  });

  addEventListener("keydown", (event) => {
    const [key, target, { top }] = [keyName(event), /** @type {HTMLElement} */ (event.target), screen];
    if (!key || !top || root.closest("[inert]")) return;
    const isPress = key === "enter" || key === "space";
    const confirm = /** @type {HTMLElement | null} */ (top.querySelector("#confirm"));
    if (key === "escape") return screen.tell("key", { key });
    if (target.matches("input:not([type=range])")) return;
    if (isPress && event.repeat) return event.preventDefault();
    if (!confirm) return roam(event, key, top);
    // At a table, Enter plays what is selected, unless it is on some other button.
    if (
      isPress
        ? target.matches("button:not(#confirm, [data-action][aria-pressed=true])")
        : target.matches("input")
    )
      return;
    if (key in STEPS && target.matches(".story, .says, .podium")) return;
    event.preventDefault();
    if (key in STEPS || /^\d$/.test(key)) confirm.focus();
    screen.tell("key", { key });
  });
}

/** Away from a table, the arrows go from button to button. @param {KeyboardEvent} event @param {string} key @param {Element} top */
function roam(event, key, top) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (key === "enter" && !target.matches("button, summary")) {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (top.querySelector("[data-main]"))?.click();
  }
  const selector = ".rows button, .answers button, .dialog .buttons button";
  const buttons = /** @type {HTMLElement[]} */ ([...top.querySelectorAll(selector)]);
  if (!(key in STEPS && buttons.length > 1 && target.matches("button, h1"))) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(target) + STEPS[key]) % buttons.length)?.focus();
}
