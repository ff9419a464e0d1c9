/** The editor's button in the calculator, whose address always holds the hand. */
import { find } from "../../site/static/dom.js";
import { readRules } from "../../site/static/rules.js";
import { attempt } from "../../site/static/ui.js";
import { addPosition } from "./add_position.js";

const add = find("#add-position");
add.addEventListener("click", () => {
  const query = new URLSearchParams(location.search);
  const position = { hand: query.get("hand") ?? "", seen: query.get("seen") ?? "", on_discard: query.get("on_discard") || null };
  attempt(add, () => addPosition({ ...position, rules: readRules(document) }));
});
