// The replay page that cli/screen/share writes: its place in the match, and the keys and taps that move it.

import { inflate } from "../parts.js";
import { BoardView } from "./pictures.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const MS_A_STEP = 600;
const MS_A_CHARACTER = 14;
const SWIPE_PIXELS = 40;
/** Under the board stand the graph, the buttons and the caption. */
const PIXELS_ROUND_THE_BOARD = 250;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

class Replay {
  /** @param {import("./pictures.js").Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.board = new BoardView(/** @type {HTMLCanvasElement} */ (find("#board")), recording);
    this.slider = /** @type {HTMLInputElement} */ (find("#place"));
    this.items = /** @type {HTMLElement[]} */ ([...find("#story ol").children]);
    this.lightTheme = matchMedia("(prefers-color-scheme: light)");
    this.last = this.items.length - 1;
    this.at = 0;
    this.speed = 1;
    /** Set while it plays by itself. */
    this.timer = 0;
    /** @type {Record<string, () => void>} */
    this.keys = {
      ArrowRight: () => this.goTo(this.at + 1),
      Enter: () => this.goTo(this.at + 1),
      ArrowLeft: () => this.goTo(this.at - 1),
      PageDown: () => this.goTo(this.at + 10),
      PageUp: () => this.goTo(this.at - 10),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.last),
      f: () => this.goTo(recording.fights.find((n) => n > this.at) ?? this.at),
      " ": () => (this.timer ? this.goTo(this.at) : this.goTo((this.at + 1) % this.items.length, true)),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
      s: () => find("#story ol").focus(),
      r: () => find("#review").scrollIntoView(),
      "?": () => {
        find("#keys").setAttribute("open", "");
        find("#keys").scrollIntoView();
      },
    };
  }

  /** @param {number} n @param {boolean} playsOn */
  goTo(n, playsOn = false) {
    clearTimeout(this.timer);
    this.items[this.at].removeAttribute("aria-current");
    this.at = Math.max(0, Math.min(this.last, n));
    const reading = MS_A_STEP + MS_A_CHARACTER * this.items[this.at].textContent.length;
    const next = () => this.goTo(this.at + 1, true);
    this.timer = playsOn && this.at < this.last ? setTimeout(next, reading / this.speed) : 0;
    this.show();
  }

  /** @param {number} by */
  changeSpeed(by) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + by] ?? this.speed;
    this.goTo(this.at, Boolean(this.timer));
  }

  show() {
    const { at, recording } = this;
    const item = this.items[at];
    const step = Math.min(at, recording.words.length - 1);
    const place = step === at ? `Step ${at} of ${recording.words.length - 1}` : "The end";
    this.paint();
    this.slider.value = String(at);
    this.slider.setAttribute("aria-valuetext", place);
    find("#board").setAttribute("aria-label", `The board: ${place}`);
    find("#cursor").setAttribute("transform", `translate(${step})`);
    find("#play").textContent =
      `${this.timer ? "Pause" : "Play"}${this.speed === 1 ? "" : ` ${this.speed}×`}`;
    find("#caption").replaceChildren(
      element("b", `${place}. `),
      ...(item.lastChild?.cloneNode(true).childNodes ?? []),
    );
    find("#words").replaceChildren(...recording.words[step].map((line) => element("p", line)));
    item.setAttribute("aria-current", "step");
    // Only the list scrolls, so that the board stays in view.
    const list = find("#story ol");
    list.scrollTop = item.offsetTop - (list.clientHeight - item.clientHeight) / 2;
  }

  paint() {
    this.board.show(this.at, this.lightTheme.matches);
  }

  fit() {
    this.board.fit(
      find("#stage").clientWidth,
      document.documentElement.clientHeight - PIXELS_ROUND_THE_BOARD,
    );
    this.paint();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isTheControls =
      [" ", "Enter"].includes(event.key) && document.activeElement?.matches("button, summary");
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // On a layout with no Latin letters, a key is known by its place.
    const act =
      this.keys[key] ?? (key > "~" ? this.keys[event.code.replace(/^Key/, "").toLowerCase()] : null);
    if (!act || isTheControls || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  }

  /** @param {MouseEvent} event */
  click(event) {
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("button");
    const item = /** @type {HTMLElement | null} */ (target.closest("#story li"));
    // After a tap or a click, Space is the replay's again. A keyboard's click has no count.
    if (event.detail) button?.blur();
    if (button?.dataset.key) this.keys[button.dataset.key]();
    else if (button || (item && getSelection()?.isCollapsed)) {
      this.goTo(item ? this.items.indexOf(item) : Number(button?.dataset.step));
      find("#player").scrollIntoView({ block: "nearest" });
    }
  }

  listen() {
    const stage = find("#stage");
    let downAt = 0;
    stage.onpointerdown = (event) => {
      downAt = event.clientX;
    };
    stage.onpointerup = (event) => {
      const [moved, box] = [event.clientX - downAt, stage.getBoundingClientRect()];
      const isBack = Math.abs(moved) > SWIPE_PIXELS ? moved > 0 : event.clientX < box.left + box.width / 3;
      if (event.button === 0) this.goTo(this.at + (isBack ? -1 : 1));
    };
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber);
    this.lightTheme.onchange = () => this.paint();
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("click", (event) => this.click(event));
    addEventListener("resize", () => this.fit());
  }
}

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

const unpacked = inflate(find("#data").textContent).json();
unpacked.then((recording) => {
  const replay = new Replay(recording);
  for (const id of ["#board", "#place", "#controls"]) find(id).hidden = false;
  document.body.classList.add("live");
  replay.fit();
  replay.goTo(0);
  replay.listen();
  // For tests, and for the curious.
  Object.assign(window, { replay });
});
