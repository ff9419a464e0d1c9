/** The form that opens a table. */
import { find } from "../../../ui/static/dom.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";
import { openTable, loadPreference, savePreference } from "./open_table.js";

const form = find("#options", HTMLFormElement);
const SAVED_FIELDS = ["right", "left", "games", "help", "bot_timers", "friend_timers", "losers_pay", "deal_passes"];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function showFields() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-for") !== field("against").value);
  }
}

const last = loadPreference("form");
if (last) {
  writeRules(form, last.rules);
  for (const name of SAVED_FIELDS)
    Object.assign(field(name), { [field(name).type === "checkbox" ? "checked" : "value"]: last[name] });
}
showFields();
form.addEventListener("change", showFields);
addEventListener("pageshow", showFields);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = Object.fromEntries(SAVED_FIELDS.map((name) => [name, field(name).checked ?? field(name).value]));
  const rules = readRules(form);
  savePreference("form", { ...chosen, rules });
  const match = {
    rules,
    games: Number(chosen.games) || null,
    losers_pay: field("losers_pay").checked,
    deal_passes: field("deal_passes").checked,
  };
  if (field("against").value === "friends") {
    openTable(event.submitter, {
      ...match,
      seats: ["human", "human", "human"],
      timers: field("friend_timers").checked,
      name: field("name").value,
    });
    return;
  }
  const options = {
    ...match,
    seats: ["human", field("right").value, field("left").value],
    timers: field("bot_timers").checked,
    help: field("help").checked,
  };
  savePreference("bots", options);
  openTable(event.submitter, { ...options, seed: field("seed").value ? Number(field("seed").value) : null });
});
