/** Calls to the server's API. */
import { t } from "./words.js";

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
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path Under /api/v1, such as "/records".
 * @param {unknown} [body] Sent as JSON, unless it is a file or FormData.
 * @returns {Promise<any>} The JSON answer, or null for an empty one.
 */
export async function api(method, path, body) {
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
