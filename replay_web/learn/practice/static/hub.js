/** The list of topics and levels. */
import { openNext } from "./next.js";

/** @import { ExerciseRequest } from "openapi" */

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-topic]"))) {
  const topic = /** @type {ExerciseRequest["topic"]} */ (button.dataset.topic);
  button.addEventListener("click", () => openNext(button, { topic, level: Number(button.dataset.level ?? 1) }));
}
