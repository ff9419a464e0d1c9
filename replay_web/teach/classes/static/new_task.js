/** The form that sets homework. */
import { oldApi } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { readRules } from "../../../ui/static/rules.js";
import { dueTime, localTime, onSubmit } from "./forms.js";

const form = find("#new-task", HTMLFormElement);

/** A part marked `data-when="NAME=VALUE"` or `"NAME!=VALUE"` shows, and is sent, only then. */
function showParts() {
  for (const part of /** @type {NodeListOf<HTMLFieldSetElement>} */ (form.querySelectorAll("[data-when]"))) {
    const [name, test, value] = (part.dataset.when ?? "").split(/(!?=)/);
    const chosen = /** @type {HTMLSelectElement} */ (form.elements.namedItem(name)).value;
    part.hidden = part.disabled = (chosen === value) !== (test === "=");
  }
}
form.addEventListener("change", showParts);
showParts();

const inAWeek = new Date();
inAWeek.setDate(inAWeek.getDate() + 7);
inAWeek.setHours(23, 59);
find("[name=due_at]", HTMLInputElement).value = localTime(inAWeek);

onSubmit(form, async ({ due_at, record, place, help, preset, ...fields }) => {
  const deal = { record: record || null, place: Number(place), help: Boolean(help), rules: readRules(form) };
  const task = { ...fields, due_at: dueTime(due_at), ...(fields.kind === "deal" ? deal : {}) };
  await oldApi("POST", `/classes/${form.dataset.id}/tasks`, task);
  location.assign(`/teach/classes/${form.dataset.id}`);
});
