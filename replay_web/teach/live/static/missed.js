/** The button that sets what a room missed as homework. */
import { api } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { inAWeek } from "../../classes/static/forms.js";

/** @param {string} room_id */
export function missedButton(room_id) {
  const onclick = async () => {
    const body = { due_at: inAWeek().toISOString() };
    const task = await attempt(button, () => api("POST /live/{room_id}/missed", { room_id, body }));
    if (!task) return;
    fill(button, icon("check"), t("It is their homework now"));
    toast(t("Each pupil gets the questions that they missed, in “{title}”.", { title: task.title }));
  };
  /** @type {HTMLElement} */
  const button = el(
    "button",
    { class: "button primary", type: "button", onclick },
    icon("plus"),
    t("Set what they missed as homework"),
  );
  return button;
}

for (const place of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-missed]")))
  place.replaceWith(missedButton(place.dataset.missed ?? ""));
