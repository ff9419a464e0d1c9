/** Joining a class, or coming back to one. A refusal stays beside its form. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { onSubmit } from "./forms.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("[data-sends]"))) {
  const problem = find("[role=alert]", HTMLElement, form);
  onSubmit(form, async (fields) => {
    try {
      const { id } = await oldApi("POST", `/classes/${form.dataset.sends}`, fields);
      location.assign(`/learn/classes/${id}${form.dataset.sends === "join" ? "?new=1" : ""}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
      problem.hidden = false;
    }
  });
}
