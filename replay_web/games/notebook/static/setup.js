/** The `setup_fields` macro: who plays, who deals, whose hands are in sight, when, and the rules. */
import { find } from "../../../ui/static/dom.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";

/** @import { NotebookSetup, NotebookState } from "openapi" */

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement[]} */
const fields = (form, name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);

/** @param {HTMLFormElement} form */
function seatPeople(form) {
  const seats = Number(find("[name=people]:checked", HTMLInputElement, form).value);
  /** @type {NodeListOf<HTMLFieldSetElement>} */ (form.querySelectorAll(".notebook-player")).forEach(
    (row, seat) => (row.hidden = row.disabled = seat >= seats),
  );
  if (!form.querySelector("[name=dealer]:checked:enabled")) fields(form, "dealer")[0].checked = true;
  writeRules(form, { ...readRules(form), seats });
}

/** @param {HTMLFormElement} form */
export function followPeople(form) {
  for (const choice of fields(form, "people")) choice.addEventListener("change", () => seatPeople(form));
  // After Back, the browser refills the form.
  addEventListener("pageshow", () => seatPeople(form));
}

/**
 * Show a time as the device's clock would have.
 * @param {HTMLFormElement} form @param {Date} time
 * @param {boolean} stands Whether it holds anyway, so that only a change has to be sent.
 */
export function writeTime(form, time, stands) {
  const [input] = fields(form, "played");
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  input.value = local.toJSON()?.slice(0, 16) ?? "";
  input.dataset.stands = stands ? input.value : "";
}

/** @param {HTMLFormElement} form @returns {NotebookSetup} */
export function readSetup(form) {
  const data = new FormData(form);
  const [played] = fields(form, "played");
  return {
    names: data.getAll("player").map(String),
    dealer: Number(data.get("dealer")),
    followed: data.getAll("followed").map(Number),
    rules: readRules(form),
    played_at: played.value === played.dataset.stands ? null : new Date(played.value).toJSON(),
  };
}

/** @param {HTMLFormElement} form @param {NotebookState} state */
export function writeSetup(form, { names, dealer, hands, rules, played_at }) {
  fields(form, "people").forEach((input) => (input.checked = Number(input.value) === rules.seats));
  fields(form, "player").forEach((input, seat) => (input.value = names[seat]));
  fields(form, "dealer")[dealer].checked = true;
  fields(form, "followed").forEach((input, seat) => (input.checked = hands.some((hand) => hand.seat === seat)));
  writeRules(form, rules);
  // A date alone would be read as UTC.
  writeTime(form, new Date(played_at.length === 10 ? `${played_at}T00:00` : played_at), true);
  seatPeople(form);
}
