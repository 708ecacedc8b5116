// Starts Python in a worker, from the parts that the window sends, and then passes messages both ways.
// The game runs in one such worker, and slow thinking in another.
//
// A page opened from a file can start only classic workers, which Pyodide refuses. It knows one by
// importScripts("data:..."), and the page's policy forbids that.

import { inflate, unpack } from "../parts.js";
import { loadCrypto } from "./crypto.js";

/** Pyodide asks for its files by address. Nothing is ever fetched from this one. */
const NOWHERE = "https://pyodide.invalid/";
const LIBRARY = "/python";
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Array(18).fill(0)]);

/** @type {(text: string, buffers?: Uint8Array<ArrayBuffer>[]) => void} */
const post = (text, buffers = []) =>
  postMessage(
    { text, buffers },
    buffers.map((bytes) => bytes.buffer),
  );

/** Python's start replaces `fetch`. */
const realFetch = fetch.bind(self);

/** @param {string} url @param {string} body */
const httpPost = (url, body) =>
  realFetch(url, { method: "POST", body, redirect: "error", referrerPolicy: "no-referrer" }).then(
    (response) => response.ok,
    () => false,
  );

/** Pyodide has no option for either of these, so it is made to find them missing. */
function hideRiskyFeatures() {
  // Stack switching has crashed Pyodide, and we never block on a promise.
  for (const name of ["Suspending", "Suspender"]) Reflect.deleteProperty(WebAssembly, name);
  // An iPad poses as a Mac, and a worker cannot tell them apart.
  if (!/AppleWebKit/.test(navigator.userAgent) || /Chrom(e|ium)\//.test(navigator.userAgent)) return;
  // The wasm-gc call trampoline can crash iOS 18. If it will not compile, Python uses one in JavaScript.
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (new TextDecoder().decode(bytes).includes("trampoline_call")) throw new WebAssembly.CompileError();
      return new Module(bytes);
    },
  });
}

/** @param {Record<string, string>} parts @param {(share: number) => void} progress */
async function loadPython(parts, progress) {
  const unpackedFiles = unpack(parts.python);
  const wasm = inflate(parts.wasm, "application/wasm");
  self.fetch = async (address) => (String(address).endsWith(".wasm") ? wasm : new Response(EMPTY_ZIP));
  // If this fails, as it does on a phone that is short of memory, Pyodide only warns and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch(fail);
    return instance;
  };
  hideRiskyFeatures();
  const crypto = loadCrypto();
  progress(0.2);
  const pyodide = await libraries.pyodide.loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule: libraries.pyodideModule.default,
    lockFileContents: libraries.pyodideLock,
    env: { PYTHONPATH: LIBRARY, DEEPDRAFT_HOME: "/deepdraft" },
    // As files and not as a zip, since Python compiles each module of a zip twice.
    /** @param {any} files Emscripten's file system. */
    fsInit: async (files) => {
      for (const [name, bytes] of Object.entries(await unpackedFiles)) {
        const path = `${LIBRARY}/${name}`;
        files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        files.writeFile(path, bytes, { canOwn: true });
      }
      progress(0.4);
    },
  });
  progress(0.8);
  return { pyodide, crypto: await crypto };
}

/** @param {{role: string, parts: Record<string, string>}} orders */
async function start({ role, parts }) {
  /** @type {MessageEvent[]} */
  const early = [];
  self.onmessage = (event) => early.push(event);
  const { pyodide, crypto } = await loadPython(parts, (share) =>
    post(JSON.stringify({ kind: "loading", share })),
  );
  const receive = pyodide.pyimport(`cli.web.inside.${role}`).start({
    ...crypto,
    httpPost,
    /** @param {string} text @param {{toJs(): Uint8Array<ArrayBuffer>[]}} buffers */
    post: (text, buffers) => post(text, buffers.toJs()),
  });
  /** @param {MessageEvent} event */
  const deliver = ({ data }) => receive(data.text, data.buffers);
  self.onmessage = deliver;
  early.forEach(deliver);
}

/** Emscripten throws objects that are no Errors. @param {any} error */
const fail = (error) => post(JSON.stringify({ kind: "fault", details: String(error?.message ?? error) }));

self.onmessage = ({ data }) => start(data).catch(fail);
self.onunhandledrejection = ({ reason }) => fail(reason);
