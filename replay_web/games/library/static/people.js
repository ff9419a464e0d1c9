/** The `people_field` macro: how many take part in a new game. */
import { find } from "../../../ui/static/dom.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";

/**
 * Keep a form's rules to the number of people that it has chosen.
 * @param {HTMLFormElement} form
 * @param {(seats: number) => void} show Called with a game's seats now, and whenever the form changes.
 */
export function followPeople(form, show) {
  const follow = () => {
    const seats = Number(find("[name=people]:checked", HTMLInputElement, form).value);
    const rules = readRules(form);
    if (rules.seats !== seats) writeRules(form, { ...rules, seats });
    show(seats);
  };
  follow();
  form.addEventListener("change", follow);
  addEventListener("pageshow", follow);
}
