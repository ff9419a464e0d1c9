/** What the class pages' forms share. */
import { attempt } from "../../../ui/static/ui.js";

/**
 * Send a form by script, one submission at a time.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    attempt(event.submitter, () => send(fields));
  });
}

/**
 * A time as a `datetime-local` field holds it.
 * @param {Date} time
 */
export function localTime(time) {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/**
 * The value of a `datetime-local` field as the API takes it: ISO 8601, or null if empty.
 * @param {string} typed
 */
export function dueTime(typed) {
  return typed ? new Date(typed).toISOString() : null;
}

/** The usual due date: the end of the day, a week from now. */
export function inAWeek() {
  const time = new Date();
  time.setDate(time.getDate() + 7);
  time.setHours(23, 59, 0, 0);
  return time;
}
