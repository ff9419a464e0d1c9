/** Hearing from the server that something has changed, over a stream of server-sent events. */
import { addressOf } from "./api.js";

/** @import { Route } from "../routes.js" */

/** The server repeats itself every 5 seconds, so a stream that is silent for this long is dead. */
const SILENCE_MS = 12_000;
/** A stream that has lasted this long works, and when it ends is opened again at once. */
const PROVEN_MS = 3000;
const REOPEN_MS = 500;
const RETRY_MS = 15_000;

/** One stream. Its user polls while it is not `open`: an old proxy, a crowded server, a hidden tab. */
export class News {
  /** Whether news would be heard just now. */
  open = false;
  /** @type {number | undefined} What the server last said. It changes when there is something to fetch. */
  version;
  /** @type {EventSource | undefined} */
  #source;
  #timer = 0;
  #address;
  #listener;
  #onPush;
  /** @type {number | undefined} The version that `next` last reported. */
  #reported;
  #failed = false;
  #wake = () => {};

  /**
   * @param {Route & `GET ${string}/stream`} route
   * @param {Record<string, string>} parts
   * @param {() => void} [listener] Called at each event, and when the stream is lost.
   * @param {(pushed: any) => void} [onPush] Asks for the thing itself, which then often comes before its version.
   */
  constructor(route, parts, listener = () => {}, onPush = undefined) {
    this.#address = addressOf(route, parts) + (onPush ? "?push=1" : "");
    this.#onPush = onPush;
    this.#listener = listener;
    document.addEventListener("visibilitychange", this.#connect);
    addEventListener("online", this.#connect);
    addEventListener("offline", this.#connect);
    this.#connect();
  }

  /**
   * Wait for news or, while there is no stream, until it is time to poll.
   * @param {number} pollMs
   */
  async next(pollMs) {
    while (this.open && this.version === this.#reported) await new Promise((wake) => (this.#wake = () => wake(null)));
    if (!this.open || this.#failed) await new Promise((wake) => setTimeout(wake, pollMs));
    this.#reported = this.version;
    this.#failed = false;
  }

  /** The last news could not be fetched, so `next` reports it again after a pause. */
  repeat() {
    this.#reported = undefined;
    this.#failed = true;
  }

  close() {
    document.removeEventListener("visibilitychange", this.#connect);
    removeEventListener("online", this.#connect);
    removeEventListener("offline", this.#connect);
    this.#disconnect();
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.open = false;
  }

  #connect = () => {
    const wasOpen = this.open;
    this.#disconnect();
    if (wasOpen) this.#tell();
    // A browser has six connections to a server, which tabs in the background would soon use up.
    if (document.hidden || !navigator.onLine) return;
    const openedAt = Date.now();
    const lost = () => {
      const worked = this.open && Date.now() - openedAt > PROVEN_MS;
      this.#disconnect();
      this.#timer = setTimeout(this.#connect, worked ? REOPEN_MS : RETRY_MS);
      this.#tell();
    };
    this.#timer = setTimeout(lost, SILENCE_MS);
    this.#source = new EventSource(this.#address);
    this.#source.onerror = lost;
    this.#source.addEventListener("push", ({ data }) => this.#onPush?.(JSON.parse(data)));
    this.#source.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(lost, SILENCE_MS);
      this.open = true;
      this.version = Number(data);
      this.#tell();
    };
  };

  #tell() {
    this.#wake();
    this.#listener();
  }
}
