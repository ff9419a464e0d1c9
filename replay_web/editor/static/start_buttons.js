/** Buttons that start a draft: `data-start` is the request's body. */
import { attempt } from "../../site/static/ui.js";
import { startDraft } from "./starting.js";

for (const button of document.querySelectorAll("[data-start]")) {
  button.addEventListener("click", () => attempt(button, () => startDraft(JSON.parse(button.getAttribute("data-start") ?? ""))));
}
