/** The editor's button in the calculator, whose address always holds the hand. */
import { readRules } from "../../../ui/static/rules.js";
import { addPosition } from "./add_position.js";
import { enableButton } from "./buttons.js";

enableButton("#add-position", () => {
  const query = new URLSearchParams(location.search);
  const position = {
    hand: query.get("hand") ?? "",
    seen: ["seen", "next", "previous", "discards"]
      .map((name) => query.get(name) ?? "")
      .join(" ")
      .trim(),
    on_discard: query.get("on_discard") || null,
  };
  return addPosition({ ...position, rules: readRules(document) });
});
