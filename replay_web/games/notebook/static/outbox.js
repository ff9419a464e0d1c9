/**
 * The edits that the server has not yet confirmed. The device keeps them, and they are sent in order until it has.
 * Each has a key by which the server knows it again, so a lost reply or a second tab doubles nothing.
 */
import { api, ApiError } from "../../../ui/static/api.js";
import { t } from "../../../ui/static/words.js";

/** @import { KeyedEdit, NotebookState } from "openapi" */
/** @typedef {KeyedEdit["edit"]} Edit */

const MOST_AT_ONCE = 40;
const RETRY_MS = 2000;
/** A request on a connection that has silently died would otherwise wait for minutes. */
const PATIENCE_MS = 8000;

/** @param {string} notebookId */
const storageKey = (notebookId) => `/records/notebooks/${notebookId}`;
const newKey = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** @param {string} notebookId @returns {KeyedEdit[]} */
function stored(notebookId) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(notebookId)) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} notebookId @param {KeyedEdit[]} edits */
function store(notebookId, edits) {
  try {
    if (edits.length) localStorage.setItem(storageKey(notebookId), JSON.stringify(edits));
    else localStorage.removeItem(storageKey(notebookId));
  } catch {
    // Without storage they last as long as the page.
  }
}

/** @param {string} notebookId */
export const forgetEdits = (notebookId) => store(notebookId, []);

/**
 * @param {string} notebook_id
 * @param {(state?: NotebookState) => void} onchange Hears each answer, and each change of what waits.
 */
export function openOutbox(notebook_id, onchange) {
  let waiting = stored(notebook_id);
  /** @type {ApiError | null} Why the last request failed. */
  let trouble = null;
  /** @type {Promise<void> | null} */
  let sending = null;
  let retry = 0;

  /** @param {KeyedEdit[]} edits @returns {Promise<NotebookState>} */
  function send(edits) {
    // With the same body, `api` would wait for the request that was given up.
    const body = { edits, attempt: newKey() };
    return new Promise((resolve, reject) => {
      const text = t("The server cannot be reached. Check the connection and try again.");
      setTimeout(() => reject(new ApiError(0, "offline", text)), PATIENCE_MS);
      api("POST /notebooks/{notebook_id}/edits", { notebook_id, body }).then(resolve, reject);
    });
  }

  async function sendAll() {
    clearTimeout(retry);
    try {
      do {
        const edits = waiting.slice(0, MOST_AT_ONCE);
        const state = await send(edits);
        /** @param {KeyedEdit} edit */
        const unsent = (edit) => !edits.some(({ key }) => key === edit.key);
        [waiting, trouble] = [waiting.filter(unsent), null];
        store(notebook_id, stored(notebook_id).filter(unsent));
        onchange(state);
      } while (waiting.length);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      trouble = error;
      if (error.mayPass) retry = setTimeout(flush, RETRY_MS);
      onchange();
    } finally {
      sending = null;
    }
  }

  /** Send what waits. With nothing waiting, it fetches what another device may have noted. */
  const flush = () => (sending ??= sendAll());

  addEventListener("online", flush);
  document.addEventListener("visibilitychange", () => document.hidden || flush());
  if (waiting.length) flush();

  return {
    /** @param {Edit} edit */
    add(edit) {
      const keyed = { key: newKey(), edit };
      waiting.push(keyed);
      store(notebook_id, [...stored(notebook_id), keyed]);
      flush();
      onchange();
    },
    waiting: () => waiting.map(({ edit }) => edit),
    trouble: () => trouble,
    /** Resolves when nothing waits, and rejects if something could not be sent. */
    async emptied() {
      if (waiting.length) await flush();
      if (waiting.length) throw trouble;
    },
  };
}
