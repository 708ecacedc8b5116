// Makes pieces glide from where they were. cli/markup/board.py says how they are marked.

const GLIDE_MS = 480;
const BETWEEN_COINS_MS = 50;

/** @typedef {{x: number, y: number, width: number, height: number}} Place */

/** Where a piece rests, whatever is moving it just now. @param {HTMLElement} piece @returns {Place} */
function placeOf(piece) {
  const place = { x: 0, y: 0, width: piece.offsetWidth, height: piece.offsetHeight };
  for (let at = /** @type {Element | null} */ (piece); at instanceof HTMLElement; at = at.offsetParent) {
    place.x += at.offsetLeft;
    place.y += at.offsetTop;
  }
  return place;
}

/** Those that are in view, by their keys. @param {Element} root */
function piecesIn(root) {
  const pieces = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-key]")]);
  const shown = pieces.filter((piece) => piece.offsetWidth);
  return new Map(shown.map((piece) => [piece.dataset.key, { piece, place: placeOf(piece) }]));
}

/** @param {Place} from @param {Place} to @param {boolean} keepsItsSize */
function offset(from, to, keepsItsSize) {
  const x = from.x - to.x + (from.width - to.width) / 2;
  const y = from.y - to.y + (from.height - to.height) / 2;
  return { x, y, scale: keepsItsSize ? 1.6 : from.width / to.width };
}

/**
 * Makes a change to the document, and then shows each piece on its way to its new place.
 * @param {Element} root @param {number} pace How long a second takes; 0 for no motion. @param {() => void} change
 */
export function moving(root, pace, change) {
  const before = pace ? piecesIn(root) : new Map();
  change();
  if (!before.size) return;
  let delay = 0;
  for (const [key, { piece, place }] of piecesIn(root)) {
    const isNew = !before.has(key);
    const from = before.get(isNew ? piece.dataset.from : key)?.place;
    if (!from) continue;
    const { x, y, scale } = offset(from, place, isNew);
    if (Math.hypot(x, y) < 8) continue;
    const transform = [`translate(${x}px, ${y}px) scale(${scale})`, "none"];
    const timing = {
      duration: GLIDE_MS * pace,
      easing: "cubic-bezier(0.3, 0, 0.2, 1)",
      delay: isNew ? delay : 0,
    };
    piece.animate({ transform }, { ...timing, fill: "backwards" });
    if (isNew) delay += BETWEEN_COINS_MS * pace;
  }
}

/** On a small table, a press on the row of pictures opens that dungeon. @param {Element} root */
export function servePeeking(root) {
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-peek]"))) return;
    root.classList.toggle("peek");
    const strips = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-peek]")]);
    strips.find((strip) => strip.offsetWidth)?.focus();
  });
}
