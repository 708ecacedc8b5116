// Tells the game what the player prefers and when its timers may have stood still, and keeps a match in view.

/** @param {import("./python.js").Python} game */
export function followSurroundings(game) {
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const tell = () => game.send("display", { still: still.matches });
  still.addEventListener("change", tell);
  tell();
  const wake = () => document.hidden || game.send("wake");
  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, wake, true);

  // Plain http has neither of these, and a browser may refuse them. Play goes on all the same.
  let isWanted = false;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const keepAwake = () => {
    lock?.then((held) => held?.release());
    lock = isWanted && !document.hidden ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
  };
  document.addEventListener("visibilitychange", keepAwake);
  game.on("picture", ({ awake }) => {
    if (awake === isWanted) return;
    isWanted = awake;
    keepAwake();
    if (awake) navigator.storage?.persist?.();
  });
}
