/** Any button with `data-live`, which holds the request's body, goes live in one tap. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-live]");
  if (!(button instanceof HTMLElement)) return;
  attempt(button, async () => {
    const { id } = await api("POST /live", { body: JSON.parse(button.dataset.live ?? "") });
    goTo(`/teach/live/${id}`);
  });
});
