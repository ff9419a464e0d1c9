/** The form that opens a table. */
import { find } from "../../../ui/static/dom.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";
import { openTable, recall, remember } from "./opening.js";

const form = find("#options", HTMLFormElement);
const KEPT = ["right", "left", "games", "help", "bot_timers", "friend_timers", "losers_pay", "deal_passes"];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function showFields() {
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-for") !== field("against").value);
  }
}

const last = recall("form");
if (last) {
  writeRules(form, last.rules);
  for (const name of KEPT)
    Object.assign(field(name), { [field(name).type === "checkbox" ? "checked" : "value"]: last[name] });
}
showFields();
form.addEventListener("change", showFields);
addEventListener("pageshow", showFields);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = Object.fromEntries(KEPT.map((name) => [name, field(name).checked ?? field(name).value]));
  const rules = readRules(form);
  remember("form", { ...chosen, rules });
  const match = {
    rules,
    games: Number(chosen.games) || null,
    losers_pay: chosen.losers_pay,
    deal_passes: chosen.deal_passes,
  };
  if (field("against").value === "friends") {
    openTable(event.submitter, {
      ...match,
      seats: ["human", "human", "human"],
      timers: chosen.friend_timers,
      name: field("name").value,
    });
    return;
  }
  const options = {
    ...match,
    seats: ["human", chosen.right, chosen.left],
    timers: chosen.bot_timers,
    help: chosen.help,
  };
  remember("bots", options);
  openTable(event.submitter, { ...options, seed: field("seed").value ? Number(field("seed").value) : null });
});
