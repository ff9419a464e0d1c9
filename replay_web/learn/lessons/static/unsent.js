/** Half-made answers and steps that were read. The browser keeps each until the server has it. */
import { api, ApiError } from "../../../ui/static/api.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/**
 * The path's parts and the query of a step's routes.
 * @typedef {{lesson_id: string, step_id: string, query: {version: number, again?: number}}} StepAddress
 */
/** @typedef {{draft?: unknown, read?: boolean}} Work */
/** @typedef {{address: StepAddress, work: Work}} Entry */

const RETRY_MS = 5000;
/** By visitor, and at a shared device by pupil, so that nobody else who uses this browser is given the work. */
const KEY = `lessons.unsent.${document.documentElement.dataset.visitor}`;

/** Stands in for localStorage once the browser has refused it. @type {Entry[] | null} */
let inMemory = null;
/** Requests that change something go out in order, so that a draft never overtakes an answer. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Set for as long as sending fails. @type {number | undefined} */
let retry;

/** @returns {Entry[]} Oldest first. */
function entries() {
  try {
    return inMemory ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Entry[]} kept */
function store(kept) {
  try {
    if (kept.length) localStorage.setItem(KEY, JSON.stringify(kept));
    else localStorage.removeItem(KEY);
    inMemory = null;
  } catch {
    inMemory = kept;
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Whether the server may take the same request later. @param {ApiError} error */
const isPassing = ({ code, status }) =>
  code === "offline" || code === "handed_on" || status === 401 || status === 429 || status >= 500;

/** @returns {Promise<boolean>} Whether the server got anything. */
async function sendAll() {
  let sent = false;
  for (const entry of entries()) {
    try {
      await api("PUT /lessons/{lesson_id}/steps/{step_id}", { ...entry.address, body: entry.work });
      sent = true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (isPassing(error)) {
        postpone(error);
        return sent;
      }
    }
    store(entries().filter((other) => !same(other, entry)));
  }
  clearTimeout(retry);
  retry = undefined;
  return sent;
}

/** @param {ApiError} error */
function postpone({ code, message }) {
  if (retry === undefined)
    toast(code === "offline" ? t("No connection. Your work is kept, and is saved once you are back online.") : message);
  clearTimeout(retry);
  retry = setTimeout(sendUnsent, RETRY_MS);
}

/**
 * Make a request once those before it are done.
 * @template Result
 * @param {() => Promise<Result>} request
 */
export function enqueue(request) {
  const sent = queue.then(request);
  queue = sent.catch(() => {});
  return sent;
}

/** Resolves to whether the server got anything. What it did not get is tried again later. */
export const sendUnsent = () => enqueue(sendAll);

/**
 * What the server has yet to hear of a step.
 * @param {StepAddress} address
 */
export const unsentWork = (address) => entries().find((entry) => same(entry.address, address))?.work;

/**
 * Keep work on a step in place of any before it, and send it. A step that was read stays so.
 * @param {StepAddress} address
 * @param {Work} work
 */
export function saveWork(address, work) {
  const entry = { address, work: { read: unsentWork(address)?.read, ...work } };
  store([...entries().filter((other) => !same(other.address, address)), entry]);
  sendUnsent();
}

/** @param {string} lessonId */
export const forgetWork = (lessonId) => store(entries().filter((entry) => entry.address.lesson_id !== lessonId));

addEventListener("online", sendUnsent);
