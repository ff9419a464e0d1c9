/** Saving a table, and the buttons that adopt one. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

export const showTable = () => goTo(location.pathname);

/** @param {import("openapi").TableSetup} body */
export const saveTable = (body) => api("PUT /my-table", { body }).then(showTable);

for (const button of document.querySelectorAll("[data-adopts]")) {
  const body = JSON.parse(button.getAttribute("data-adopts") ?? "");
  button.addEventListener("click", () => attempt(button, () => saveTable(body)));
}
