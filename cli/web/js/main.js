// Starts the page: reads its parts, starts Python, takes over the storage, and joins the game to the window.

import { CanvasView } from "./canvas_view.js";
import { element, notice, raiseCurtain, showProgress } from "./curtain.js";
import { serveExchange } from "./exchange.js";
import { chooseShowing } from "./outline/showing.js";
import { OutlineView } from "./outline/view.js";
import { inflate, unpack } from "./parts.js";
import { Python } from "./python.js";
import { serveSockets } from "./sockets.js";
import { speaker } from "./sound.js";
import { NotTheOwner, Storage } from "./storage.js";
import { serveThinking } from "./thinker.js";

/** The share of the progress bar that stands for the arrival of the file. */
const ARRIVAL = 0.3;

/** @type {Python | undefined} */
let running;

/** Ends play in this tab. @param {string} heading @param {string} words @param {string} [details] */
async function halt(heading, words, details) {
  running?.stop();
  const pressed = notice(heading, words, "Reload", details);
  // An Enter that was meant for the table must not take these words away.
  element("notice").focus();
  await pressed;
  location.reload();
}

/** @param {unknown} error */
const fail = (error) =>
  halt(
    "Deepdraft has hit a fault",
    "Every step that was shown is saved. Reload, and choose My games. If it happens again, update this " +
      "browser or try another, and please report the details below.",
    String(error),
  );

const yieldToOtherTab = () =>
  halt("Play has moved to another tab", "Nothing is lost. Go on there, and close this one.");

/** The page's parts by name, once all of the file has arrived. Nothing if its end is missing. */
async function arrivedParts() {
  const pieces = /** @type {HTMLCollectionOf<HTMLElement>} */ (document.getElementsByClassName("piece"));
  const count = Number(document.body.dataset.pieces);
  const observer = new MutationObserver(() => showProgress((ARRIVAL * pieces.length) / count));
  observer.observe(document.body, { childList: true });
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  observer.disconnect();
  if (!document.getElementById("end")) return undefined;
  /** @type {Record<string, string>} */
  const parts = {};
  for (const piece of Array.from(pieces)) {
    const name = String(piece.dataset.part);
    parts[name] = (parts[name] ?? "") + piece.textContent;
  }
  return parts;
}

/** Serves the game's saves, and gives the files that were kept. @param {Python} game */
async function keptFiles(game) {
  const storage = new Storage(yieldToOtherTab);
  if (await storage.isOwnedElsewhere()) {
    const words =
      "Only one tab at a time can keep your matches. Go on in that one, or move play to this one.";
    await notice("Deepdraft is open in another tab", words, "Play here instead");
  }
  const files = await storage.takeOver().catch(() => undefined);
  if (!files) {
    const words =
      "It refuses this page any storage, so a match would end with this tab. Allow site data for this " +
      "page, or leave private browsing, and reload.";
    await notice("This browser will not save your matches", words, "Play without saving");
  }
  game.on("save", async ({ written, deleted, anew }, contents) => {
    try {
      if (files) await storage.save(written, contents, deleted, anew);
      game.send("saved", { error: null });
    } catch (error) {
      if (error instanceof NotTheOwner) yieldToOtherTab();
      else game.send("saved", { error: /** @type {Error} */ (error).name });
    }
  });
  return files ?? [[], []];
}

/** Tells the game what the player prefers, and when its timers may have stood still. @param {Python} game */
function followSurroundings(game) {
  const [light, still] = ["(prefers-color-scheme: light)", "(prefers-reduced-motion: reduce)"].map((query) =>
    matchMedia(query),
  );
  const tell = () =>
    game.send("display", { dark: !light.matches, still: still.matches, hidden: document.hidden });
  for (const query of [light, still]) query.addEventListener("change", tell);
  document.addEventListener("visibilitychange", tell);
  tell();
  const wake = () => document.hidden || game.send("wake");
  for (const event of ["visibilitychange", "online", "pageshow"]) addEventListener(event, wake, true);
  addEventListener("hashchange", () => game.send("link", { address: location.href }));
  // Back at the menu, a reload must not follow the link again, and pasting it again must.
  game.on("at-menu", () => location.hash && history.replaceState(null, "", location.href.split("#")[0]));
}

/** @param {Record<string, Uint8Array<ArrayBuffer>>} files */
async function loadFonts(files) {
  for (const weight of ["normal", "bold"]) {
    const face = new FontFace("Deepdraft Mono", files[`${weight}.ttf`], { weight });
    // Safari's Lockdown Mode refuses fonts. The system's own will do.
    await face.load().then(
      () => document.fonts.add(face),
      () => {},
    );
  }
}

async function start() {
  const parts = await arrivedParts();
  if (!parts) return halt("This page is incomplete", "Its end is missing. Reload it, or get the file again.");
  showProgress(ARRIVAL, "Starting…");
  const script = URL.createObjectURL(await inflate(parts.worker, "text/javascript").blob());
  const runtime = { script, wasm: parts.wasm, python: parts.python };
  const game = new Python("game", runtime);
  running = game;
  game.on("fault", ({ details }) => fail(details));
  game.on("loading", ({ share }) => showProgress(ARRIVAL + (1 - ARRIVAL) * share));
  game.on("picture", raiseCurtain);
  serveThinking(game, runtime, fail);
  serveExchange(game);
  serveSockets(game);

  const [kept, media] = [keptFiles(game), await unpack(parts.media)];
  const play = speaker(media);
  game.on("sound", ({ cue }) => play(cue));
  await loadFonts(media);
  const [paths, contents] = await kept;
  game.send("begin", { paths, address: location.href, relays: parts.relays }, contents);
  followSurroundings(game);
  chooseShowing();
  const canvas = new CanvasView(game);
  new OutlineView(game, canvas);
  // For scripts and tests, to which a canvas says nothing.
  Object.assign(window, { deepdraft: { lines: () => canvas.painter.lines(), table: canvas } });
}

if (element("old").hidden) start().catch(fail);
