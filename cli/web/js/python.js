// A worker that runs Python, as the window sees it. A message is a JSON object with a `kind`, and any bytes.

/** @typedef {(message: any, buffers: Uint8Array<ArrayBuffer>[]) => void} Handler */
/** @typedef {{script: string, wasm: string, python: string}} Runtime The worker's address, and its parts. */

export class Python {
  /** @param {string} role A module of cli/web/inside. @param {Runtime} runtime */
  constructor(role, { script, wasm, python }) {
    /** @type {Map<string, Handler[]>} */
    this.handlers = new Map();
    this.worker = new Worker(script);
    this.worker.onmessage = ({ data }) => this.dispatch(JSON.parse(data.text), data.buffers);
    this.worker.onerror = ({ message }) =>
      this.dispatch({ kind: "fault", details: message ?? "The browser would not start a worker." }, []);
    this.worker.postMessage({ role, parts: { wasm, python } });
  }

  /** @param {string} kind @param {Handler} handler */
  on(kind, handler) {
    this.handlers.set(kind, [...(this.handlers.get(kind) ?? []), handler]);
  }

  /** @param {string} kind @param {object} [fields] @param {Uint8Array[]} [buffers] */
  send(kind, fields = {}, buffers = []) {
    this.worker.postMessage({ text: JSON.stringify({ kind, ...fields }), buffers });
  }

  stop() {
    this.worker.terminate();
    this.dispatch({ kind: "stopped" }, []);
    this.handlers.clear();
  }

  /** @param {{kind: string, details?: string}} message @param {Uint8Array<ArrayBuffer>[]} buffers */
  dispatch(message, buffers) {
    for (const handler of this.handlers.get(message.kind) ?? []) handler(message, buffers);
  }
}
