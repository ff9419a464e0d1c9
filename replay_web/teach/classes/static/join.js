/** Joining a class, or coming back to one. A refusal stays beside its form. */
import { api, ApiError } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { onSubmit } from "./forms.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("[data-sends]"))) {
  const problem = find("[role=alert]", HTMLElement, form);
  const isNew = form.dataset.sends === "join";
  onSubmit(form, async ({ code, name }) => {
    try {
      const { id } = isNew
        ? await api("POST /classes/join", { body: { code, name } })
        : await api("POST /classes/return", { body: { code } });
      goTo(`/learn/classes/${id}${isNew ? "?new=1" : ""}`);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "live_code")
        return goTo(`/live?${new URLSearchParams({ code })}#${new URLSearchParams({ name })}`);
      problem.textContent = error.message;
      problem.hidden = false;
    }
  });
}
