/** One pupil's attempts at one task, each shown as the pupil saw it. */
import { showAttempt } from "../../../learn/lessons/static/step.js";
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";

const { path } = find("#attempts").dataset;

for (const details of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("[data-attempt]"))) {
  const place = find(".class-shown", HTMLElement, details);
  let asked = false;
  const show = async () => {
    if (!details.open || asked) return;
    asked = true;
    try {
      showAttempt(place, await oldApi("GET", `${path}/attempts/${details.dataset.attempt}`));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      asked = false;
      fill(place, el("p", { class: "notice bad" }, error.message));
    }
  };
  details.addEventListener("toggle", show);
  show();
}

for (const button of document.querySelectorAll("[data-replay]")) {
  const replay = async () => {
    const { id, seat } = await oldApi("POST", `${path}/games/${button.getAttribute("data-replay")}`);
    location.assign(`/records/${id}?seat=${seat}`);
  };
  button.addEventListener("click", () => attempt(button, replay));
  button.removeAttribute("disabled");
}
