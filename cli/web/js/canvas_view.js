// The canvas that shows the game's frames. `tell` sends every input to cli/web/inside/device.py: the keys,
// pointer and typing from here, and the taps from outline/view.js.

import { element } from "./curtain.js";
import { watchGrid } from "./grid.js";
import { keyName } from "./keys.js";
import { isShown } from "./outline/showing.js";
import { Painter } from "./painter.js";

/** @typedef {import("./python.js").Python} Python */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Rect In cells. */
/**
 * @typedef {object} Picture A frame, with all else that cli/web/inside/device.py says of it.
 * @property {import("./painter.js").Frame} frame
 * @property {number} heard How many inputs the game had taken when it drew this.
 * @property {string} title
 * @property {boolean} dark
 * @property {Rect[]} [targets] What can be clicked, topmost last. Left out when it has not changed.
 * @property {{rect: Rect, text: string, secret: boolean, ink: string, background: string} | null} field
 */

/** The keys that a text field leaves to the game. */
const BEYOND_A_FIELD = ["enter", "escape", "up", "down", "tab", "pageup", "pagedown"];
const WHEEL_STEP = 50;

export class CanvasView {
  /** @param {Python} game */
  constructor(game) {
    this.game = game;
    this.canvas = /** @type {HTMLCanvasElement} */ (element("table"));
    this.input = /** @type {HTMLInputElement} */ (element("field"));
    this.painter = new Painter(this.canvas);
    /** @type {Rect[]} */
    this.targets = [];
    /** @type {[x: number, y: number] | undefined} */
    this.pointed = undefined;
    this.said = this.heard = this.wheeled = 0;
    /** Whether typing goes to the real text field, and not to the game as keys. */
    this.isTyping = false;
    this.isComposing = false;
    game.on("picture", (picture) => this.show(picture));
    watchGrid(
      element("stage"),
      ({ width, height }, { columns, rows, cellWidth, cellHeight }) => {
        this.painter.resize(width, height, cellWidth, cellHeight);
        this.tell("resize", { columns, rows, bare: isShown() });
      },
      isShown,
    );
    this.listen();
  }

  /** Sends an input, which the next picture's `heard` counts. @param {string} kind @param {object} fields */
  tell(kind, fields) {
    this.game.send(kind, { ...fields, said: ++this.said });
  }

  /** @param {Picture} picture */
  show({ frame, heard, title, dark, targets, field }) {
    this.painter.paint(frame);
    this.heard = heard;
    if (document.title !== title) document.title = title;
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    this.targets = targets ?? this.targets;
    this.markPointed();
    // A picture from before the latest input would undo what was typed since.
    if (heard === this.said) this.showField(field);
  }

  /** Lays a real text field over the drawn one, for input methods, selection and pasting. @param {Picture["field"]} field */
  showField(field) {
    const { input } = this;
    input.hidden = !field;
    input.ariaLabel = element("outline").querySelector("input")?.ariaLabel ?? "Text";
    this.isTyping = Boolean(field);
    if (!field) return;
    input.type = field.secret ? "password" : "text";
    this.place(input, field.rect);
    const [fontSize, indent] = [this.painter.fontSize, this.painter.cellWidth].map(
      (n) => n / devicePixelRatio,
    );
    Object.assign(input.style, {
      color: field.ink,
      background: field.background,
      fontSize: `${fontSize}px`,
      padding: `0 ${indent}px`,
    });
    if (input.value !== field.text && !this.isComposing) input.value = field.text;
    input.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} box @param {Rect} rect */
  place(box, [left, top, right, bottom]) {
    const [across, down] = [this.painter.cellWidth, this.painter.cellHeight].map((n) => n / devicePixelRatio);
    Object.assign(box.style, {
      left: `${left * across}px`,
      top: `${top * down + this.painter.margin / devicePixelRatio}px`,
      width: `${(right - left) * across}px`,
      height: `${(bottom - top) * down}px`,
    });
  }

  /** Lights up what a click would act on. A dialog and its backdrop take clicks too, and are left dark. */
  markPointed() {
    const [x, y] = this.pointed ?? [-1, -1];
    const rect = this.targets.findLast(
      ([left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom,
    );
    const isLit = rect !== undefined && (rect[2] - rect[0] < 50 || rect[3] - rect[1] < 5);
    element("hover").hidden = !isLit;
    this.canvas.style.cursor = isLit ? "pointer" : "";
    if (isLit) this.place(element("hover"), rect);
  }

  /** @param {MouseEvent} event @returns {[x: number, y: number]} */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [
      Math.floor(((clientX - left) * devicePixelRatio) / this.painter.cellWidth),
      Math.floor(((clientY - top) * devicePixelRatio - this.painter.margin) / this.painter.cellHeight),
    ];
  }

  listen() {
    const { canvas, input } = this;
    addEventListener("keydown", (event) => this.press(event));
    input.addEventListener("input", () => this.tell("text", { text: input.value }));
    for (const event of ["compositionstart", "compositionend"]) {
      input.addEventListener(event, () => {
        this.isComposing = event === "compositionstart";
      });
    }
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain");
      if (!text || !this.isOurs(event)) return;
      if (this.isTyping && event.target === input) return;
      event.preventDefault();
      this.tell("paste", { text });
    });
    canvas.addEventListener("click", (event) => {
      const [x, y] = this.cellAt(event);
      this.tell("click", { x, y });
    });
    canvas.addEventListener("pointermove", (event) => {
      this.pointed = event.pointerType === "touch" ? undefined : this.cellAt(event);
      this.markPointed();
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointed = undefined;
      this.markPointed();
    });
    canvas.addEventListener("wheel", (event) => this.scroll(event), { passive: true });
    canvas.addEventListener("contextrestored", () => this.painter.repaint());
  }

  /** Whether it happened at the table, and not in some other control of the page. @param {Event} event */
  isOurs({ target }) {
    const isAtTheTable = target === document.body || target === this.canvas || target === this.input;
    return isAtTheTable && element("curtain").hidden && !isShown();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = keyName(event);
    if (!key || !this.isOurs(event)) return;
    if (this.isTyping && event.target === this.input && !BEYOND_A_FIELD.includes(key)) return;
    event.preventDefault();
    // The key may close the field, so those that follow go as keys until the game has answered.
    this.isTyping = false;
    // A held key must not pile up inputs that the game would still be acting on after its release.
    if (!event.repeat || this.heard === this.said) this.tell("key", { key });
  }

  /** A wheel's notch is one step, and a touchpad's many small moves add up to one. @param {WheelEvent} event */
  scroll(event) {
    if (event.ctrlKey) return;
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.wheeled += isInPixels ? event.deltaY : Math.sign(event.deltaY) * WHEEL_STEP;
    if (Math.abs(this.wheeled) < WHEEL_STEP) return;
    this.tell("scroll", { by: Math.sign(this.wheeled) });
    this.wheeled = 0;
  }
}
