/** Buttons that start a draft: `data-start` is the request's body. */
import { enableButton } from "./buttons.js";
import { startDraft } from "./start_draft.js";

for (const button of document.querySelectorAll("[data-start]")) {
  enableButton(button, () => startDraft(JSON.parse(button.getAttribute("data-start") ?? "")));
}
