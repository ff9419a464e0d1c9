/** The list of topics and levels. */
import { openNext } from "./next.js";

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-topic]"))) {
  button.addEventListener("click", () =>
    openNext(button, { topic: button.dataset.topic, level: Number(button.dataset.level ?? 1) }),
  );
}
