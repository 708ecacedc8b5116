// The relays' WebSockets, for cli/web/inside/transport.py. In a worker they can freeze Safari 16.4 to 18.3.
// Nothing here uses a timer, since a hidden tab's window hardly gets any.

/** Past this many unread frames, the newest are dropped, as a congested network would drop them. */
const MOST_UNREAD = 1024;

/** @typedef {string | Uint8Array<ArrayBuffer>} Frame */
/** @typedef {{socket: WebSocket, unread: number, sentBytes: number, farewells: Map<number, Frame>}} Line */

/** @param {import("./python.js").Python} game */
export function serveSockets(game) {
  /** @type {Map<number, Line>} */
  const lines = new Map();
  let hasLeft = false;
  /** @param {number} id @param {string} news @param {Uint8Array[]} [frames] */
  const tell = (id, news, frames) => game.send("socket-news", { id, news }, frames);
  /** @param {string} kind @param {(line: Line, message: any, buffers: Uint8Array<ArrayBuffer>[]) => void} act */
  const onLine = (kind, act) =>
    game.on(kind, (message, buffers) => {
      const line = lines.get(message.id);
      if (line) act(line, message, buffers);
    });

  game.on("socket-open", ({ id, url, subprotocols }) => {
    if (hasLeft) return tell(id, "closed"); // Or the worker might yet say that we are back.
    try {
      const socket = new WebSocket(url, subprotocols);
      const line = { socket, unread: 0, sentBytes: 0, farewells: new Map() };
      lines.set(id, line);
      socket.binaryType = "arraybuffer";
      socket.onopen = () => tell(id, "open");
      socket.onclose = () => {
        lines.delete(id);
        tell(id, "closed");
      };
      socket.onmessage = ({ data }) => {
        if (line.unread >= MOST_UNREAD) return;
        line.unread++;
        tell(id, "frame", [typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data)]);
      };
    } catch {
      tell(id, "closed");
    }
  });
  onLine("socket-send", (line, { text, size }, [bytes]) => {
    line.sentBytes += size;
    if (line.socket.readyState === WebSocket.OPEN) line.socket.send(text ?? bytes);
  });
  onLine("socket-read", (line, { frames }) => {
    line.unread -= frames;
  });
  onLine("socket-count", ({ socket, sentBytes }, { id }) =>
    game.send("socket-counted", { id, gone: sentBytes - socket.bufferedAmount }),
  );
  onLine("socket-close", ({ socket }) => socket.close());
  game.on("stopped", () => {
    for (const { socket } of lines.values()) socket.close();
  });

  // Once the page is going, the worker is not heard any more. So it leaves each table's last word here.
  onLine("socket-farewell", ({ farewells }, { table, text }, [bytes]) => {
    if (text ?? bytes) farewells.set(table, text ?? bytes);
    else farewells.delete(table);
  });
  addEventListener("pagehide", () => {
    hasLeft = true;
    for (const [id, { socket, farewells }] of lines) {
      if (socket.readyState === WebSocket.OPEN) for (const frame of farewells.values()) socket.send(frame);
      socket.close();
      // A page that comes back from the cache then connects anew, which tells the rival.
      tell(id, "closed");
    }
  });
  addEventListener("pageshow", () => (hasLeft = false), true);
}
