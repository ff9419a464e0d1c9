/** Saving a table, and the buttons that adopt one. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/**
 * Change the visitor's table, then show it.
 * @param {Element | null} button
 * @param {() => Promise<unknown>} change
 */
export const changeTable = (button, change) =>
  attempt(button, async () => {
    await change();
    goTo(location.pathname);
  });

for (const button of document.querySelectorAll("[data-adopts]")) {
  const body = JSON.parse(button.getAttribute("data-adopts") ?? "");
  button.addEventListener("click", () => changeTable(button, () => api("PUT /my-table", { body })));
}
