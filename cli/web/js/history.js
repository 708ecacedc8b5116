// Gives the browser's history one entry for each layer that is open, so that Back and Forward go through them.

/** @typedef {import("./screen.js").Screen} Screen */
/** @typedef {import("./screen.js").Picture} Picture */

/** What was open here before a reload. @returns {string[]} */
export const bookmark = () => history.state?.bookmark ?? [];

/** A link leaves the address, since Back would otherwise follow it again. @returns {string} The link, or nothing. */
export function takeLink() {
  const [address, plain] = [location.href, location.href.split(/#|%23/)[0]];
  if (!/join|watch/.test(address.slice(plain.length))) return "";
  history.replaceState({ depth: history.state?.depth ?? 0, bookmark: ["link", address] }, "", plain);
  return address;
}

/** Whether the rival's dungeon was open on a small table. @param {Screen} screen */
function closePeek({ root, top }) {
  return Boolean(top?.querySelector(".race") && root.matches(".peek") && !root.classList.toggle("peek"));
}

/** @param {Screen} screen */
export function serveHistory(screen) {
  history.replaceState(history.state ?? { depth: 0 }, "");
  let at = history.state.depth;
  let isOurs = false;
  /** @type {Picture | undefined} */
  let latest;

  const follow = () => {
    if (!latest || isOurs || latest.heard !== screen.said) return;
    const { depth, bookmark } = latest;
    if (depth < at) {
      isOurs = true;
      return history.go(depth - at);
    }
    while (at < depth) history.pushState({ depth: ++at, bookmark }, "");
    const state = { depth, bookmark };
    if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
  };

  addEventListener("popstate", ({ state }) => {
    const before = at;
    // With no state, a link has been pasted, and has an entry of its own.
    at = state?.depth ?? at + 1;
    if (!state) screen.tell("link", { address: takeLink() });
    else if (!isOurs && !(at < before && closePeek(screen))) screen.tell("travel", { by: at - before });
    isOurs = false;
    follow();
  });
  screen.game.on("picture", (picture) => {
    latest = picture;
    follow();
  });
}
