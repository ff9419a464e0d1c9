/** Calls to the server's API. */
import { watchRequest } from "./progress.js";
import { t } from "./words.js";

/** @import { Answer, Arguments, OnProgress, Route } from "../routes.js" */

const NEW_COOKIE_MS = 500;

/** A refusal, with a message for the user. `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} code
   * @param {string} message
   */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may succeed if it is sent again. */
  get mayPass() {
    return this.code === "offline" || this.status === 429 || this.status >= 500;
  }
}

/**
 * Call a route. Its path's parts, its query, its body and its answer are typed by the OpenAPI document:
 *
 *     const pad = await api("PUT /pads/{pad_id}", { pad_id: id, body: change });
 *
 * @template {Route} Called
 * @param {Called} route A method, and a path under /api/v1.
 * @param {Arguments<Called>} given A `body` is sent as JSON, unless it is a file or FormData. Then `onprogress` is told
 *   what share of it has gone. A `signal` calls off a GET.
 * @returns {Promise<Answer<Called>>} null for an answer without a body.
 */
export async function api(route, ...given) {
  /** @type {{query?: object, body?: unknown, onprogress?: OnProgress, signal?: AbortSignal, [part: string]: unknown}} */
  const { query = {}, body, onprogress, signal, ...parts } = /** @type {{}[]} */ (given)[0] ?? {};
  const [method] = route.split(" ");
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? null) !== null)).toString();
  const address = addressOf(route, parts) + (search && `?${search}`);
  return method === "GET" ? send(method, address, { signal }) : writeOnce(method, address, body, onprogress);
}

/**
 * @param {Route} route
 * @param {Record<string, unknown>} parts What fills the path's braces.
 */
export function addressOf(route, parts) {
  const [, pattern] = route.split(" ");
  return "/api/v1" + pattern.replace(/\{(\w+)\}/g, (_match, name) => encodeURIComponent(String(parts[name])));
}

/**
 * The last write to each address, for as long as it is not known to have been answered.
 * @type {Map<string, {method: string, content: unknown, key: string, reply: Promise<any> | null}>}
 */
const unanswered = new Map();

/**
 * Send a write so that it happens once. The same one again shares the reply that is on its way or, if that reply was
 * lost, carries the same Idempotency-Key, by which the server knows it.
 * @param {string} method
 * @param {string} address
 * @param {unknown} body
 * @param {OnProgress} [onprogress]
 */
async function writeOnce(method, address, body, onprogress) {
  const content = isFile(body) ? body : JSON.stringify(body);
  const last = unanswered.get(address);
  const same = last?.method === method && last.content === content;
  const write = same
    ? last
    : { method, content, key: crypto.getRandomValues(new Uint32Array(4)).join("-"), reply: null };
  unanswered.set(address, write);
  let answered = true;
  try {
    return await (write.reply ??= send(method, address, { body, key: write.key, onprogress }).catch(async (error) => {
      if (error.status !== 401) throw error;
      // Another tab may be signing in, and its new cookie still on its way.
      await new Promise((resolve) => setTimeout(resolve, NEW_COOKIE_MS));
      return send(method, address, { body, key: write.key, onprogress });
    }));
  } catch (error) {
    answered = !(error instanceof ApiError && error.code === "offline");
    throw error;
  } finally {
    write.reply = null;
    if (answered && unanswered.get(address) === write) unanswered.delete(address);
  }
}

/** @type {(body: unknown) => body is FormData | Blob} */
const isFile = (body) => body instanceof FormData || body instanceof Blob;

/**
 * @param {string} method
 * @param {string} address
 * @param {{body?: unknown, key?: string, onprogress?: OnProgress, signal?: AbortSignal}} given
 */
async function send(method, address, { body, key, onprogress, signal }) {
  const { csrf = "", visitor } = document.documentElement.dataset;
  /** @type {Record<string, string>} */
  const headers = {};
  if (visitor) headers["X-Huapai-Visitor"] = visitor;
  if (key) headers["Idempotency-Key"] = key;
  if (body instanceof FormData) headers["X-CSRFToken"] = csrf;
  else if (body instanceof Blob) headers["Content-Type"] = "application/octet-stream";
  else if (body !== undefined) headers["Content-Type"] = "application/json";
  const watch = watchRequest();
  /** @type {(bytes: number, total: number) => void} */
  const onsent = (bytes, total) => (onprogress ? onprogress(total ? bytes / total : 1) : watch?.sent(bytes, total));
  let response, text;
  try {
    response = await (isFile(body)
      ? upload(method, address, headers, body, onsent)
      : fetch(address, { method, headers, body: JSON.stringify(body), signal }));
    text = await response.text();
  } catch {
    throw unreachable(0);
  } finally {
    watch?.end();
  }
  if (response.ok && !text) return null;
  // Anything else is a proxy's own page.
  if (!response.headers.get("Content-Type")?.includes("json")) throw unreachable(response.status);
  const answer = JSON.parse(text);
  if (!response.ok) throw new ApiError(response.status, answer.error.code, answer.error.message);
  return answer;
}

/**
 * Like `fetch`, which cannot tell how much of a body it has sent.
 * @param {string} method
 * @param {string} address
 * @param {Record<string, string>} headers
 * @param {FormData | Blob} body
 * @param {(bytes: number, total: number) => void} onsent
 */
async function upload(method, address, headers, body, onsent) {
  const request = new XMLHttpRequest();
  request.open(method, address);
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onsent(loaded, total);
  if (body instanceof Blob) onsent(0, body.size);
  await new Promise((resolve, reject) => {
    request.onloadend = () => (request.status ? resolve(null) : reject());
    request.send(body);
  });
  const type = request.getResponseHeader("Content-Type") ?? "";
  return new Response(request.responseText || null, { status: request.status, headers: { "Content-Type": type } });
}

/** @param {number} status */
function unreachable(status) {
  return new ApiError(status, "offline", t("The server cannot be reached. Check the connection and try again."));
}
