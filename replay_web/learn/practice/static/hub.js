/** The list of topics and levels. */
import { find } from "../../../ui/static/dom.js";
import { describeRules, readRules } from "../../../ui/static/rules.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { openNext } from "./next.js";

/** @import { ExerciseRequest } from "openapi" */

const chooser = find(".practice-rules");
// The levels' names depend on the rules, and the address keeps the choice for Back.
chooser.addEventListener("input", () =>
  attempt(null, async () => goTo(`?${(await describeRules(readRules(chooser))).query}`, { replace: true })),
);

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-topic]"))) {
  const topic = /** @type {ExerciseRequest["topic"]} */ (button.dataset.topic);
  const level = Number(button.dataset.level ?? 1);
  button.addEventListener("click", () => openNext(button, { topic, level, rules: readRules(chooser) }));
}
