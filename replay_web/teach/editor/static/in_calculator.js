/** The editor's button in the calculator, whose address holds the table. A card that was thrown is back in the hand. */
import { find } from "../../../ui/static/dom.js";
import { readRules } from "../../../ui/static/rules.js";
import { addPosition } from "./add_position.js";
import { enableButton } from "./buttons.js";

enableButton("#add-position", () => {
  const query = new URLSearchParams(location.search);
  const position = {
    hand: find("#actions").dataset.beforeThrow ?? "",
    seen: ["seen", "next", "previous", "discards"]
      .map((name) => query.get(name) ?? "")
      .join(" ")
      .trim(),
    on_discard: query.get("on_discard") || null,
  };
  return addPosition({ ...position, rules: readRules(document) });
});
