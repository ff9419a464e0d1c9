/** The form that sets homework. */
import { api } from "../../../ui/static/api.js";
import { fill, find } from "../../../ui/static/dom.js";
import { handButton } from "../../../ui/static/hand_button.js";
import { readRules } from "../../../ui/static/rules.js";
import { goTo } from "../../../ui/static/taps.js";
import { dueTime, inAWeek, localTime, onSubmit } from "./forms.js";

/** @import { NewTask } from "openapi" */

const form = find("#new-task", HTMLFormElement);
const class_id = form.dataset.id ?? "";
const deckSize = Number(form.dataset.deckSize);
const placeSelect = find("[name=place]", HTMLSelectElement);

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

/** @param {"hand" | "top"} name */
const cardsInput = (name) => find(`[name=${name}]`, HTMLInputElement, form);

/**
 * Draw the button for the pupil's hand or the top of the wall. Cards in one cannot be used in the other.
 * @param {"hand" | "top"} name
 */
function drawCardsButton(name) {
  const [input, holder] = [cardsInput(name), find(`#${name}-cards > div`)];
  const options =
    name === "hand"
      ? { most: Number(placeSelect.selectedOptions[0].dataset.handSize), seen: cardsInput("top").value }
      : { most: deckSize, seen: cardsInput("hand").value, sort: false };
  const button = handButton(find(`#${name}-cards > legend`).textContent ?? "", input.value, {
    ...options,
    rules: readRules(form),
    melds: false,
    deckSize,
    onchange: (cards) => (input.value = cards),
    onclose: drawCardsButtons,
  });
  const focused = holder.contains(document.activeElement);
  fill(holder, button);
  if (focused) button.focus();
}

function drawCardsButtons() {
  drawCardsButton("hand");
  drawCardsButton("top");
}

/** Offer only the seats that the deal has. A recorded game's are the server's to check. */
function offerPlaces() {
  const isNew = !find("[name=record]", HTMLSelectElement).value;
  for (const option of placeSelect.options)
    option.hidden = option.disabled = isNew && option.index >= Number(readRules(form).seats);
  if (placeSelect.selectedOptions[0].disabled) placeSelect.selectedIndex -= 1;
  drawCardsButtons();
}
for (const part of [placeSelect, find("[name=record]"), find(".rules-fields")])
  part.addEventListener("change", offerPlaces);
offerPlaces();

find("[name=due_at]", HTMLInputElement).value = localTime(inAWeek());

onSubmit(form, async (fields) => {
  const due_at = dueTime(fields.due_at);
  await (fields.kind === "course"
    ? api("POST /classes/{class_id}/courses", { class_id, body: { course: fields.course, due_at } })
    : api("POST /classes/{class_id}/tasks", { class_id, body: { ...oneTask(fields), due_at } }));
  goTo(`/teach/classes/${class_id}`);
});

/** @param {Record<string, string>} fields */
function oneTask(fields) {
  const { lesson, drill, rounds, title, record, place, hand, top, bots, help } = fields;
  const kind = /** @type {NewTask["kind"]} */ (fields.kind);
  /** @type {Record<NewTask["kind"], Partial<NewTask>>} */
  const byKind = {
    lesson: { lesson },
    drill: { drill, rounds: Number(rounds) },
    deal: {
      title,
      record: record || null,
      place: Number(place),
      hand,
      top,
      rules: readRules(form),
      bots,
      help: Boolean(help),
    },
  };
  return { kind, ...byKind[kind] };
}

// An option cannot hold a <time>, which page.js would put into the reader's zone.
for (const option of form.querySelectorAll("option")) {
  const { played } = option.dataset;
  if (played)
    option.prepend(new Date(played).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" }), " ");
}
