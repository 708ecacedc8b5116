// Starts the page: reads its parts, starts Python, takes over the storage, and joins the game to the window.

import { element, notice, showProgress } from "./curtain.js";
import { openDoor } from "./door.js";
import { serveExchange } from "./exchange.js";
import { serveHistory } from "./history.js";
import { serveInput } from "./input.js";
import { inflate, unpack } from "./parts.js";
import { Python } from "./python.js";
import { Screen } from "./screen.js";
import { serveSockets } from "./sockets.js";
import { speaker } from "./sound.js";
import { NotTheOwner, Storage } from "./storage.js";
import { followSurroundings } from "./surroundings.js";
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
    "Every step that was shown is saved. Reload to go on. If it happens again, update this " +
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

async function start() {
  const joinTheDoor = openDoor();
  const parts = await arrivedParts();
  if (!parts) return halt("This page is incomplete", "Its end is missing. Reload it, or get the file again.");
  showProgress(ARRIVAL, "Starting…");
  const script = URL.createObjectURL(await inflate(parts.worker, "text/javascript").blob());
  const runtime = { script, wasm: parts.wasm, python: parts.python };
  const game = new Python("game", runtime);
  running = game;
  game.on("fault", ({ details }) => fail(details));
  game.on("loading", ({ share }) => showProgress(ARRIVAL + (1 - ARRIVAL) * share));
  game.on("picture", () => {
    element("loading").hidden = true;
  });
  serveThinking(game, runtime, fail);
  serveExchange(game);
  serveSockets(game);

  const [kept, media] = [keptFiles(game), await unpack(parts.media)];
  const play = speaker(media);
  game.on("sound", ({ cue }) => play(cue));
  const [paths, contents] = await kept;
  game.send("begin", { paths, address: location.href, relays: parts.relays }, contents);
  followSurroundings(game);
  const screen = new Screen(game);
  serveInput(screen);
  joinTheDoor(screen);
  serveHistory(screen);
  // biome-ignore lint/performance/useDomNodeTextContent: it must be the text as it is laid out.
  const lines = () => element("game").innerText.split("\n").filter(Boolean);
  Object.assign(window, { deepdraft: { lines, screen } });
}

if (element("old").hidden) start().catch(fail);
