/** Buttons that start a draft: `data-start` is the request's body. */
import { wire } from "./buttons.js";
import { startDraft } from "./starting.js";

for (const button of document.querySelectorAll("[data-start]")) {
  wire(button, () => startDraft(JSON.parse(button.getAttribute("data-start") ?? "")));
}
