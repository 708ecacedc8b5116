// Shows the outline of the pages in view, passes on what is done with it, keeps the focus and reads out news.
// A tap becomes a "use" input, which `Markup.use` in cli/web/markup.py carries out.

import { element } from "../curtain.js";
import { keyName } from "../keys.js";
import { keyOf, patch } from "./patch.js";
import { isShown } from "./showing.js";

/** @typedef {{nodes: import("./patch.js").Tree[], news: string[], heard: number}} Update */

const NEWS_KEPT = 20;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
/** They scroll a page of text, so the game has them only at a table. */
const SCROLLING_KEYS = ["up", "down", "pageup", "pagedown", "home", "end", "space"];

export class OutlineView {
  /** @param {import("../python.js").Python} game @param {import("../canvas_view.js").CanvasView} canvas */
  constructor(game, canvas) {
    this.canvas = canvas;
    this.root = element("outline");
    /** @type {Map<string | undefined, string | undefined>} The control that each page last had the focus on. */
    this.lastUsed = new Map();
    /** @type {string | undefined} The key of the page that has the focus. */
    this.front = undefined;
    /** @type {Element | null} */
    this.selected = null;
    this.isComposing = false;
    /** @type {{tap: MouseEvent, page: string | undefined} | undefined} */
    this.lastTap = undefined;
    game.on("outline", (update) => this.show(update));
    this.listen();
  }

  /** @param {Update} update */
  show({ nodes, news, heard }) {
    const before = new Set(this.root.children);
    // An outline from before the latest input would undo what was typed since.
    patch(this.root, nodes, heard === this.canvas.said && !this.isComposing);
    for (const page of this.root.children) {
      if (!before.has(page) && page.hasAttribute("data-from-end")) {
        page.querySelector(".body")?.lastElementChild?.scrollIntoView();
      }
    }
    if (isShown()) {
      this.keepFocus();
      this.revealSelection();
    }
    this.announce(news.join(" "));
  }

  /** The topmost page or dialog, tips aside. */
  get page() {
    return Array.from(this.root.querySelectorAll(":scope > :not(.aside)")).at(-1);
  }

  /** The focus moves only when another page comes to the front, or what held it has gone. */
  keepFocus() {
    const { page } = this;
    if (!page || !element("notice").hidden) return;
    const isNew = keyOf(page) !== this.front;
    this.front = keyOf(page);
    const holder = document.activeElement;
    if (!isNew && holder !== document.body && !holder?.matches(":disabled")) return;
    const wanted = isNew && this.lastUsed.get(this.front);
    const used = Array.from(page.querySelectorAll("button:enabled")).find((each) => keyOf(each) === wanted);
    const fallback = page.querySelector(isNew ? "h1" : ".question") ?? page.querySelector("h1");
    const target = page.querySelector('input:not([type="range"])') ?? used ?? fallback;
    /** @type {HTMLElement} */ (target).focus({ preventScroll: target !== used });
  }

  revealSelection() {
    const selected = this.root.querySelector(".choice[aria-pressed=true]");
    if (selected !== this.selected) selected?.scrollIntoView({ block: "nearest" });
    this.selected = selected;
  }

  /** @param {string} words */
  announce(words) {
    if (!words) return;
    const log = element("news");
    log.append(Object.assign(document.createElement("p"), { textContent: words }));
    if (log.childElementCount > NEWS_KEPT) log.firstElementChild?.remove();
  }

  /**
   * Whether it is the second half of a double tap, whose first half put another page there.
   * @param {MouseEvent} tap @param {string | undefined} page
   */
  fallsThrough(tap, page) {
    const last = this.lastTap;
    // A key that presses a button makes a click with no count, and no place.
    if (!last || last.page === page || !tap.detail) return false;
    const distance = Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY);
    return distance < DOUBLE_TAP_PIXELS && tap.timeStamp - last.tap.timeStamp < DOUBLE_TAP_MS;
  }

  listen() {
    const { root, canvas } = this;
    root.addEventListener("click", (tap) => {
      const button = /** @type {Element} */ (tap.target).closest("button");
      if (!button || button.hasAttribute("aria-disabled")) return;
      const page = keyOf(/** @type {Element} */ (button.closest("section")));
      if (this.fallsThrough(tap, page)) return;
      this.lastTap = { tap, page };
      this.lastUsed.set(page, keyOf(button));
      canvas.tell("use", { control: button.dataset.control });
    });
    root.addEventListener("input", ({ target }) => {
      const { dataset, value } = /** @type {HTMLInputElement} */ (target);
      canvas.tell("use", { control: dataset.control, value });
    });
    for (const event of ["compositionstart", "compositionend"]) {
      root.addEventListener(event, () => {
        this.isComposing = event === "compositionstart";
      });
    }
    addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => {
      if (!isShown()) return;
      this.selected = null;
      this.keepFocus();
      this.revealSelection();
    }).observe(element("stage"));
  }

  /** The game gets the keys that the focused control has no use for. @param {KeyboardEvent} event */
  press(event) {
    const [key, target] = [keyName(event), /** @type {Element} */ (event.target)];
    if (!key || key === "tab" || !isShown() || !element("curtain").hidden) return;
    if (target.matches("input") && key !== "enter" && key !== "escape") return;
    if (target.matches("button") && (key === "enter" || key === "space")) return;
    if (SCROLLING_KEYS.includes(key) && !this.page?.matches(".at-table")) return;
    event.preventDefault();
    if (!event.repeat || this.canvas.heard === this.canvas.said) this.canvas.tell("key", { key });
  }
}
