/** The pad's link in the calculator. It is offered only for a count that is right for that pad. */
import { find, pageData } from "../../../ui/static/dom.js";
import { writeRules } from "../../../ui/static/rules.js";
import { countQuery, rulesQuery } from "./count.js";

/** @import { Rules } from "openapi" */

/** @type {Rules} */
const padRules = pageData("pad-rules");
const query = new URLSearchParams(location.search);
const actions = find("#actions");
const link = find("#to-pad", HTMLAnchorElement);

function offer() {
  /** @type {{hu: number | null, hand: string, on_discard: string, rules: Rules} | null} */
  const shown = JSON.parse(actions.dataset.count ?? "null");
  const won = shown !== null && shown.hu !== null;
  const otherRules = shown !== null && rulesQuery(shown.rules) !== rulesQuery(padRules);
  find("#other-rules").hidden = !otherRules || !(won || query.has("pad"));
  link.hidden = otherRules || !won;
  if (!shown || shown.hu === null) return;
  const { hu, hand, on_discard, rules } = shown;
  link.search = countQuery({ hu, hand, on_discard, rules: rulesQuery(rules) }, query.get("game"));
}

find("#other-rules button").addEventListener("click", () => {
  writeRules(document, padRules);
  find("[data-rule]").dispatchEvent(new Event("input", { bubbles: true }));
});
actions.addEventListener("count", offer);
offer();
