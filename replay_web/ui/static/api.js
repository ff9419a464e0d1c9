/** Calls to the server's API. */
import { t } from "./words.js";

/** @import { Answer, Arguments, Route } from "../routes.js" */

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
}

/**
 * Call a route. Its path's parts, its query, its body and its answer are typed by the OpenAPI document:
 *
 *     const pad = await api("PUT /pads/{pad_id}", { pad_id: id, body: change });
 *
 * @template {Route} Called
 * @param {Called} route A method, and a path under /api/v1.
 * @param {Arguments<Called>} given A `body` is sent as JSON, unless it is a file or FormData.
 * @returns {Promise<Answer<Called>>} null for an answer without a body.
 */
export async function api(route, ...given) {
  /** @type {{query?: object, body?: unknown, [part: string]: unknown}} */
  const { query = {}, body, ...parts } = /** @type {{}[]} */ (given)[0] ?? {};
  const [method, pattern] = route.split(" ");
  const path = pattern.replace(/\{(\w+)\}/g, (_match, name) => encodeURIComponent(String(parts[name])));
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? null) !== null)).toString();
  return send(method, search ? `${path}?${search}` : path, body);
}

/**
 * @param {string} method
 * @param {string} path Under /api/v1, such as "/records".
 * @param {unknown} [body] Sent as JSON, unless it is a file or FormData.
 */
async function send(method, path, body) {
  /** @type {Record<string, string>} */
  const headers = {};
  if (body instanceof FormData) headers["X-CSRFToken"] = document.documentElement.dataset.csrf ?? "";
  else if (body instanceof Blob) headers["Content-Type"] = "application/octet-stream";
  else if (body !== undefined) headers["Content-Type"] = "application/json";
  const raw = body instanceof FormData || body instanceof Blob;
  let response, text;
  try {
    response = await fetch(`/api/v1${path}`, { method, headers, body: raw ? body : JSON.stringify(body) });
    text = await response.text();
  } catch {
    throw unreachable(0);
  }
  if (response.ok && !text) return null;
  // Anything else is a proxy's own page.
  if (!response.headers.get("Content-Type")?.includes("json")) throw unreachable(response.status);
  const answer = JSON.parse(text);
  if (!response.ok) throw new ApiError(response.status, answer.error.code, answer.error.message);
  return answer;
}

/** @param {number} status */
function unreachable(status) {
  return new ApiError(status, "offline", t("The server cannot be reached. Check the connection and try again."));
}
