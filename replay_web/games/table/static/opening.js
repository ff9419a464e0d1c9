/** Opening a table, and the options that were last chosen for one. */
import { oldApi } from "../../../ui/static/api.js";
import { attempt } from "../../../ui/static/ui.js";

/**
 * @param {Element | null} button
 * @param {object} options As POST /tables takes them.
 */
export function openTable(button, options) {
  return attempt(button, async () => location.assign(`/play/${(await oldApi("POST", "/tables", options)).id}`));
}

/**
 * @param {string} name
 * @returns {any} null if nothing was kept.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`table.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keep a preference in this browser, if it lets us.
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`table.${name}`, JSON.stringify(value));
  } catch {
    // Storage is off or full, and the preference lasts for this page alone.
  }
}
