/** The house rules' fields, which the `rules_fields` macro renders. */
import { find } from "./dom.js";

/** @import { Rules } from "openapi" */

/** @param {ParentNode} within */
const fields = (within) =>
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (within.querySelectorAll("[data-rule]"));

/**
 * The rules as chosen, ready to send.
 * @param {ParentNode} within
 * @returns {Rules}
 */
export function readRules(within) {
  /** @param {string} text */
  const value = (text) => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);
  return Object.fromEntries([...fields(within)].map((field) => [field.dataset.rule, value(field.value)]));
}

/**
 * @param {ParentNode} within
 * @param {Rules} rules
 */
export function writeRules(within, rules) {
  for (const field of fields(within)) field.value = String(rules[field.dataset.rule ?? ""]);
  markPreset(within);
}

/** @param {ParentNode} within */
function markPreset(within) {
  const chosen = Object.entries(readRules(within));
  for (const radio of within.querySelectorAll("[data-preset]")) {
    const preset = JSON.parse(radio.getAttribute("data-preset") ?? "");
    /** @type {HTMLInputElement} */ (radio).checked = chosen.every(([name, value]) => preset[name] === value);
  }
}

/** Keep each set of fields and its presets in step. Runs before any page's own listener. */
export function followPresets() {
  /** @param {Event} event */
  const follow = ({ target }) => {
    const box = target instanceof HTMLElement && target.closest(".rules-fields");
    if (!box) return;
    if (target.dataset.preset) writeRules(box, JSON.parse(target.dataset.preset));
    else markPreset(box);
  };
  find("body").addEventListener("input", follow, { capture: true });
}
