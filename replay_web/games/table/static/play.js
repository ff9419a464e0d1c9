/** The form that opens a table. Its rules and its match begin as "my table" has them. */
import { find } from "../../../ui/static/dom.js";
import { readMatch } from "../../../ui/static/match.js";
import { readRules } from "../../../ui/static/rules.js";
import { followPeople } from "../../library/static/people.js";
import { botTable, openTable, loadPreference, savePreference } from "./open_table.js";

const form = find("#options", HTMLFormElement);
const SAVED_FIELDS = ["across", "right", "left", "games", "help", "bot_timers", "friend_timers"];

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const people = () => find("[name=people]:checked", HTMLElement, form).dataset.people;

const last = loadPreference("form") ?? {};
for (const name of SAVED_FIELDS.filter((name) => name in last))
  Object.assign(field(name), { [field(name).type === "checkbox" ? "checked" : "value"]: last[name] });

// A part's `data-for` lists all that must be chosen for it to show.
followPeople(form, () => {
  const alone = field("against").value === "bots";
  find("[data-people='4']", HTMLElement, form).closest("label")?.toggleAttribute("hidden", alone);
  if (alone && people() === "4") find("[data-people='3']", HTMLInputElement, form).checked = true;
  const chosen = [field("against").value, people()];
  for (const part of form.querySelectorAll("[data-for]")) {
    const needed = part.getAttribute("data-for")?.split(" ");
    part.toggleAttribute("hidden", !needed?.every((choice) => chosen.includes(choice)));
  }
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = Object.fromEntries(SAVED_FIELDS.map((name) => [name, field(name).checked ?? field(name).value]));
  savePreference("form", chosen);
  const rules = readRules(form);
  const match = { ...readMatch(form), rules };
  if (field("against").value === "friends") {
    openTable(event.submitter, {
      ...match,
      games: Number(chosen.games) || null,
      seats: Array(Number(people())).fill("human"),
      timers: field("friend_timers").checked,
      name: field("name").value,
    });
    return;
  }
  const seed = field("seed").value ? Number(field("seed").value) : null;
  openTable(event.submitter, { ...match, ...botTable(chosen, rules), seed });
});
