/** The list of unfinished notebooks. */
import { reloadPage } from "../../../ui/static/taps.js";
import { deleteNotebook } from "./deleting.js";

for (const button of document.querySelectorAll("[data-delete-notebook]")) {
  const id = button.getAttribute("data-delete-notebook") ?? "";
  button.addEventListener("click", () => deleteNotebook(id, button, reloadPage));
}
