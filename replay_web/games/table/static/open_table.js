/** Opening a table, and the options that were last chosen for one. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/** @import { NewTable, Rules } from "openapi" */

/**
 * @param {Element | null} button
 * @param {NewTable} options
 */
export function openTable(button, options) {
  return attempt(button, async () => goTo(`/play/${(await api("POST /tables", { body: options })).id}`));
}

/**
 * A table against bots, as the form of /play was filled in.
 * @param {Record<string, any>} form
 * @param {Rules} rules
 * @returns {NewTable}
 */
export function botTable({ across = "greedy", right = "greedy", left = "greedy", games, bot_timers, help }, rules) {
  const seats = rules.seats === 2 ? ["human", across] : ["human", right, left];
  return { seats, games: Number(games) || null, timers: Boolean(bot_timers), help: Boolean(help) };
}

/**
 * @param {string} name
 * @returns {any} null if nothing was kept.
 */
export function loadPreference(name) {
  try {
    return JSON.parse(localStorage.getItem(`table.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keep a preference in this browser, if it lets us.
 * @param {string} name
 * @param {unknown} value null forgets it.
 */
export function savePreference(name, value) {
  try {
    if (value === null) localStorage.removeItem(`table.${name}`);
    else localStorage.setItem(`table.${name}`, JSON.stringify(value));
  } catch {
    // Storage is off or full, and the preference lasts for this page alone.
  }
}
