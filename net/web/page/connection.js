/** The WebSocket to the host. It notices when it has died in silence, and reconnects. */

/** @import { FromHost, Hello, ToHost } from "./messages" */

const RETRY_MILLISECONDS = [200, 500, 1000, 2000, 4000]; // the last is repeated
const QUIET_MILLISECONDS = 8000; // before a ping
const ANSWER_MILLISECONDS = 6000;
const CONNECT_MILLISECONDS = 12000;

/**
 * @typedef {object} Listener
 * @property {() => Hello} hello
 * @property {(text: string) => void} output
 * @property {(message: FromHost) => void} message
 * @property {() => void} online The host has answered a new connection.
 * @property {() => void} offline The connection has failed, and will be tried again.
 */

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #timer = 0;
  #failures = 0;
  #isStopped = true;
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  /** Open a new socket. The old one stays until then, so that the table sees nobody leave. */
  connect() {
    const old = this.#socket;
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    let isAnswered = false;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(this.#listener.hello());
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const message = typeof data === "string" ? JSON.parse(data) : undefined;
      this.#after(QUIET_MILLISECONDS, () => this.#check());
      if (!isAnswered && message?.type !== "end" && message?.type !== "ping") {
        isAnswered = true;
        this.#failures = 0;
        old?.close();
        this.#listener.online();
      }
      if (message) this.#listener.message(message);
      else this.#listener.output(this.#decoder.decode(data));
    };
    socket.onclose = () => {
      old?.close();
      if (socket === this.#socket) this.#retry();
    };
    this.#socket = socket;
    this.#isStopped = false;
    this.#after(CONNECT_MILLISECONDS, () => this.#retry());
  }

  /** Hang up, until `connect` is called. */
  stop() {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  /**
   * Send terminal input. While offline it is dropped, since it would answer a stale screen.
   * @param {string} text
   */
  type(text) {
    if (text) this.#send(this.#encoder.encode(text));
  }

  /** @param {ToHost} message */
  tell(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} data */
  #send(data) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(data);
  }

  #check() {
    if (this.#isStopped) return;
    if (!this.#socket) {
      this.connect();
    } else if (this.#socket.readyState === WebSocket.OPEN) {
      this.tell({ type: "ping" });
      this.#after(ANSWER_MILLISECONDS, () => this.#retry());
    }
  }

  #retry() {
    this.#socket?.close();
    this.#socket = undefined;
    const step = Math.min(this.#failures++, RETRY_MILLISECONDS.length - 1);
    this.#after(RETRY_MILLISECONDS[step], () => this.connect());
    this.#listener.offline();
  }

  /**
   * The connection waits for one thing at a time, so this replaces the last timer.
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
