// A shared replay: puts each recorded step on the table. cli/share/page.py writes what this reads.

import { element } from "./curtain.js";
import { keyName } from "./input.js";
import { moving, servePeeking } from "./motion.js";
import { inflate } from "./parts.js";
import { followTheme } from "./theme.js";

const SECONDS_A_STEP = [3, 1.5, 0.75, 0.4];

/** @typedef {{art: string, pieces: string[], steps: {layout: string, pieces: number[]}[], fights: number[]}} Recording */

/** @param {Recording} recording */
function play({ art, pieces, steps, fights }) {
  const place = /** @type {HTMLInputElement} */ (element("place"));
  const lines = /** @type {HTMLElement[]} */ ([...element("story").children]);
  const pace = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 1;
  let [at, speed, timer] = [0, 1, 0];

  /** @param {number} step */
  const show = (step) => {
    lines[at].removeAttribute("aria-current");
    at = Math.max(0, Math.min(steps.length - 1, step));
    moving(element("layers"), pace, () => {
      element("table").className = `table ${steps[at].layout}`;
      element("board").innerHTML = steps[at].pieces.map((n) => pieces[n]).join("");
    });
    place.value = String(at);
    lines[at].setAttribute("aria-current", "step");
    element("caption").innerHTML = lines[at].children[0].innerHTML;
    if (at === steps.length - 1) run(false);
  };
  /** @param {boolean} isPlaying */
  const run = (isPlaying) => {
    clearInterval(timer);
    timer = isPlaying ? setInterval(() => show(at + 1), 1000 * SECONDS_A_STEP[speed]) : 0;
    element("play").ariaLabel = isPlaying ? "Pause" : "Play";
    element("play")
      .querySelector("use")
      ?.setAttribute("href", isPlaying ? "#p-pause" : "#p-play");
  };
  /** @param {number} step */
  const go = (step) => {
    run(false);
    show(step);
  };
  /** @param {number} by */
  const hasten = (by) => {
    speed = Math.max(0, Math.min(SECONDS_A_STEP.length - 1, speed + by));
    run(Boolean(timer));
  };
  /** @type {Record<string, () => void>} */
  const keys = {
    right: () => go(at + 1),
    enter: () => go(at + 1),
    left: () => go(at - 1),
    pagedown: () => go(at + 10),
    pageup: () => go(at - 10),
    home: () => go(0),
    end: () => go(steps.length),
    f: () => go(fights.find((step) => step > at) ?? at),
    "+": () => hasten(1),
    "-": () => hasten(-1),
    space: () => {
      if (at === steps.length - 1) show(0);
      run(!timer);
    },
  };

  addEventListener("keydown", (event) => {
    const [key, target] = [keyName(event) ?? "", /** @type {Element} */ (event.target)];
    const isTheirs = target.matches(["enter", "space"].includes(key) ? "button, summary" : "input");
    if (!Object.hasOwn(keys, key) || isTheirs) return;
    event.preventDefault();
    keys[key]();
  });
  addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.dataset.press) keys[button.dataset.press]();
    else if (button?.dataset.step) {
      go(Number(button.dataset.step));
      element("table").scrollIntoView();
    } else if (button?.title) element("caption").textContent = button.title;
  });
  place.addEventListener("input", () => go(Number(place.value)));
  servePeeking(element("layers"));
  element("art").innerHTML = art;
  element("layers").hidden = false;
  show(0);
}

followTheme();
inflate(String(element("data").textContent))
  .json()
  .then(play);
