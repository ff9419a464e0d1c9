/** The fields of fields.html: who plays, and how they count. */
import { find } from "../../../ui/static/dom.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";

/** @import { PadState, Sheet } from "openapi" */

/**
 * @param {HTMLFormElement} form
 * @returns {Sheet}
 */
export function readSetup(form) {
  const data = new FormData(form);
  return {
    title: String(data.get("title")).trim(),
    players: /** @type {Sheet["players"]} */ (data.getAll("player").map(String)),
    first_dealer: Number(data.get("first_dealer")),
    losers_pay: data.has("losers_pay"),
    deal_passes: data.has("deal_passes"),
    rules: readRules(form),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {PadState} setup
 */
export function writeSetup(form, setup) {
  /** @param {string} selector */
  const field = (selector) => find(selector, HTMLInputElement, form);
  field("[name=title]").value = setup.title;
  setup.players.forEach((name, seat) => (field(`[name=player]:nth-of-type(${seat + 1})`).value = name));
  field(`[name=first_dealer][value="${setup.first_dealer}"]`).checked = true;
  field("[name=losers_pay]").checked = setup.losers_pay;
  field("[name=deal_passes]").checked = setup.deal_passes;
  writeRules(form, setup.rules);
}
