/** Any button with `data-live-deal`, which holds the request's body, deals to the room in one tap. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/** The chooser's options, or in a replay the seat that is being watched. */
function options() {
  const form = document.querySelector("#deal-options");
  if (form instanceof HTMLFormElement) {
    const fields = new FormData(form);
    return { bots: String(fields.get("bots")), help: fields.has("help") };
  }
  const watched = document.querySelector(".board .seat.near");
  return watched instanceof HTMLElement ? { seat: Number(watched.dataset.seat) } : {};
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-live-deal]");
  if (!(button instanceof HTMLElement)) return;
  attempt(button, async () => {
    const body = { ...JSON.parse(button.dataset.liveDeal ?? ""), ...options() };
    goTo(`/teach/live/${(await api("POST /live/deals", { body })).id}`);
  });
});
