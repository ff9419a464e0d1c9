/** The pad's link in the calculator. It is offered only for a count that is right for that pad. */
import { find, pageData } from "../../../ui/static/dom.js";
import { chooseRules, rulesKey } from "../../../ui/static/rules.js";
import { countQuery } from "./count.js";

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
  const otherRules = shown !== null && rulesKey(shown.rules) !== rulesKey(padRules);
  find("#other-rules").hidden = !otherRules || !(won || query.has("pad"));
  link.hidden = otherRules || !won;
  if (!shown || shown.hu === null) return;
  const { hu, hand, on_discard } = shown;
  link.search = countQuery({ hu, hand, on_discard, rules: find("#pad-rules").dataset.query ?? "" }, query.get("game"));
}

find("#other-rules button").addEventListener("click", () => chooseRules(document, padRules));
actions.addEventListener("count", offer);
offer();
