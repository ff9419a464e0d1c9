/** The fields of fields.html: who plays, and how they count. */
import { find } from "../../../ui/static/dom.js";
import { readMatch, writeMatch } from "../../../ui/static/match.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";

/** @import { PadState, Sheet } from "openapi" */

/** @type {(form: HTMLFormElement, selector: string) => HTMLInputElement} */
const field = (form, selector) => find(selector, HTMLInputElement, form);

/** Show a name's field for each who plays, and give the rules their seats. @param {HTMLFormElement} form */
function seatPeople(form) {
  const { value, dataset } = field(form, "[name=people]:checked");
  /** @type {NodeListOf<HTMLFieldSetElement>} */ (form.querySelectorAll(".pad-player")).forEach(
    (row, person) => (row.hidden = row.disabled = person >= Number(dataset.people)),
  );
  if (!form.querySelector("[name=first_dealer]:checked:enabled")) field(form, "[name=first_dealer]").checked = true;
  writeRules(form, { ...readRules(form), seats: Number(value) });
}

/** @param {HTMLFormElement} form */
export function followPeople(form) {
  find("#people").addEventListener("change", () => seatPeople(form));
  // After Back, the browser refills the form.
  addEventListener("pageshow", () => seatPeople(form));
}

/**
 * @param {HTMLFormElement} form
 * @returns {Sheet}
 */
export function readSetup(form) {
  const data = new FormData(form);
  return {
    title: String(data.get("title")).trim(),
    players: data.getAll("player").map(String),
    first_dealer: Number(data.get("first_dealer")),
    ...readMatch(form),
    rules: readRules(form),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {PadState} pad
 */
export function writeSetup(form, pad) {
  field(form, "[name=title]").value = pad.title;
  field(form, `[data-people="${pad.players.length}"]`).checked = true;
  find("#people", HTMLFieldSetElement).disabled = pad.games.length > 0;
  /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name=player]")).forEach(
    (name, person) => (name.value = pad.players[person] ?? ""),
  );
  field(form, `[name=first_dealer][value="${pad.first_dealer}"]`).checked = true;
  writeMatch(form, pad);
  writeRules(form, pad.rules);
  seatPeople(form);
}
