/** One pupil's attempts at one task, each shown as the pupil saw it. */
import { showAttempt } from "../../../learn/lessons/static/step.js";
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

const { classId = "", pupilId = "", taskId = "" } = find("#attempts").dataset;
const ids = { class_id: classId, pupil_id: pupilId, task_id: taskId };

for (const details of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("[data-attempt]"))) {
  const place = find(".class-shown", HTMLElement, details);
  let asked = false;
  const show = async () => {
    if (!details.open || asked) return;
    asked = true;
    try {
      const shown = await api("GET /classes/{class_id}/pupils/{pupil_id}/tasks/{task_id}/attempts/{attempt_id}", {
        ...ids,
        attempt_id: details.dataset.attempt ?? "",
      });
      showAttempt(place, shown);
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
    const { id, seat } = await api("POST /classes/{class_id}/pupils/{pupil_id}/tasks/{task_id}/games/{table_id}", {
      ...ids,
      table_id: button.getAttribute("data-replay") ?? "",
    });
    goTo(`/records/${id}?seat=${seat}`);
  };
  button.addEventListener("click", () => attempt(button, replay));
  button.removeAttribute("disabled");
}
