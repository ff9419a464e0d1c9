/** The buttons that take a pupil to their table at a set deal. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-deal]"))) {
  const open = async () => {
    const { class: class_id = "", deal: task_id = "" } = button.dataset;
    const { id } = await api("POST /classes/{class_id}/tasks/{task_id}/table", { class_id, task_id });
    goTo(`/play/${id}`);
  };
  button.addEventListener("click", () => attempt(button, open));
  button.removeAttribute("disabled");
}
