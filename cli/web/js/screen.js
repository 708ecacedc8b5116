// Brings the document in line with each picture that the game sends, and keeps the focus in a useful place.

import { element } from "./curtain.js";
import { moving, servePeeking } from "./motion.js";
import { followTheme } from "./theme.js";

/**
 * @typedef {object} Picture
 * @property {string} html The layers that are in view, the topmost last.
 * @property {string} title
 * @property {string} theme
 * @property {number} pace How long a second of animation takes.
 * @property {string} name The player's.
 * @property {boolean} front Whether the first menu is in view.
 * @property {number} depth How many times Back would close something.
 * @property {string[]} bookmark What a reload should open.
 * @property {boolean} awake Whether the screen should stay on.
 * @property {number} heard The number of the latest input that it shows.
 */

export class Screen {
  /** @param {import("./python.js").Python} game */
  constructor(game) {
    this.game = game;
    this.root = element("layers");
    this.said = this.heard = 0;
    this.html = "";
    /** What was last brought into view. @type {{choice: HTMLElement, place: number} | undefined} */
    this.centred = undefined;
    /** The control that had the focus when each layer was covered. @type {Map<string, string | undefined>} */
    this.left = new Map();
    servePeeking(this.root);
    game.on("picture", (picture) => this.show(picture));
  }

  /** Numbers each input, so that a picture can say which it shows. @param {string} kind @param {object} fields */
  tell(kind, fields) {
    this.game.send(kind, { ...fields, said: ++this.said });
  }

  get top() {
    return /** @type {HTMLElement | null} */ (this.root.lastElementChild);
  }

  /** @param {Picture} picture */
  show({ html, title, theme, pace, front, heard }) {
    const [before, focused] = [this.top?.id, /** @type {HTMLElement | null} */ (document.activeElement)];
    this.heard = heard;
    if (document.title !== title) document.title = title;
    followTheme(theme);
    if (this.root.dataset.pace !== String(pace)) {
      this.root.dataset.pace = String(pace);
      this.root.style.setProperty("--pace", `${pace}s`);
    }
    element("door").hidden = !front;
    if (html === this.html) return;
    this.html = html;
    moving(this.root, document.hidden ? 0 : pace, () => this.patch(html));
    element("door").inert = this.root.childElementCount > 1;
    if (before && before !== this.top?.id) this.left.set(before, focused?.dataset.do);
    // At the first picture the door places the focus, since a link may be about to open something.
    if (before && (before !== this.top?.id || document.activeElement === document.body)) this.focus();
    this.centreTheChoice();
  }

  /** @param {string} html */
  patch(html) {
    const next = document.createElement("div");
    next.innerHTML = html;
    // morphdom would move the later lines up past those that go, and a screen reader would say them again.
    for (const line of this.root.querySelectorAll("[role=log] [id]")) {
      if (!next.querySelector(`#${line.id}`)) line.remove();
    }
    morphdom(this.root, next, {
      childrenOnly: true,
      getNodeKey: (node) => (node instanceof HTMLElement ? node.id || node.dataset.key : undefined),
      // What is being typed or slid is newer than the picture, and an opened section stays open.
      onBeforeElUpdated: (from, to) => {
        if (from instanceof HTMLInputElement) return from.type === "range" && this.heard === this.said;
        if (from instanceof HTMLDetailsElement) to.toggleAttribute("open", from.open);
        return !from.isEqualNode(to);
      },
    });
  }

  focus() {
    const { top } = this;
    if (!top) return;
    const controls = /** @type {HTMLElement[]} */ ([...top.querySelectorAll("button:enabled, input")]);
    const wasLeft = this.left.get(top.id);
    const target =
      top.querySelector("#confirm") ??
      controls.find((control) => wasLeft && control.dataset.do === wasLeft) ??
      top.querySelector("[data-main]") ??
      (element("door").hidden ? top.querySelector("h1") : element("come-in"));
    if (!wasLeft && !top.matches(".scrim")) element("game").scrollTop = 0;
    /** @type {HTMLElement | undefined} */ (target)?.focus({ preventScroll: !wasLeft });
  }

  /** In a row that scrolls sideways. Only once its middle is out of view, so that nothing moves under a finger. */
  centreTheChoice() {
    const choice = /** @type {HTMLElement | null} */ (
      this.root.querySelector(":is(.bars, .many) [aria-pressed=true]")
    );
    const row = choice?.closest(".bars, .many");
    if (!choice || !row) return;
    const [box, view] = [choice.getBoundingClientRect(), row.getBoundingClientRect()];
    const middle = box.x + box.width / 2 - view.x;
    const place = Math.round(middle + row.scrollLeft);
    if (choice === this.centred?.choice && place === this.centred.place) return;
    this.centred = { choice, place };
    if (middle < 0 || middle > view.width) row.scrollLeft = place - view.width / 2;
  }
}
