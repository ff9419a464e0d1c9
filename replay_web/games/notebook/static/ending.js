/** Saving the game, and where to go from there. */
import { endingPicture } from "../../library/static/game_menu.js";
import { el, find, icon } from "../../../ui/static/dom.js";
import { pictureButton } from "../../../ui/static/pictures.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./asides.js";
import { askHu } from "./corrections.js";

/** @import { NotebookState } from "openapi" */
/** @import { Edit } from "./outbox.js" */

/** Other features' buttons for a finished game that has been saved. */
const whenSaved = find("#when-saved");

/** @type {(href: string, symbol: string, label: string, tone?: string) => HTMLElement} */
const link = (href, symbol, label, tone = "") => el("a", { class: `button ${tone}`, href }, icon(symbol), label);

/** @param {NotebookState} state @param {(edit: Edit) => void} make @param {(button: Element) => void} save */
export function ending(state, make, save) {
  const over = state.stage === "over";
  if (state.objection || !(over || state.saved)) return null;
  if (!state.saved) {
    const label = state.game_id ? t("Save the corrections") : t("Save to the library");
    const saving = button(label, ({ currentTarget }) => save(currentTarget));
    saving.classList.add("primary", "large");
    const recount = button(t("Counted otherwise?"), () => askHu(state.lines[state.lines.length - 1], make));
    return el("div", { class: "panel stack tight ending" }, saving, state.board.winner !== null && recount);
  }
  const [viewer, known] = [`/records/${state.game_id}`, state.hands.find(({ remark }) => !remark)];
  const picture = over && pictureButton(() => [state.game_id !== null && endingPicture(state.game_id)]);
  return el(
    "div",
    { class: "panel stack tight ending" },
    el("div", { class: "row" }, el("b", { role: "status" }, t("Saved to the library.")), picture),
    el(
      "div",
      { class: "row" },
      known && link(`${viewer}?review=${known.seat}`, "chart", t("Review the game"), "primary"),
      link(viewer, "play", t("Replay it")),
    ),
    over && whenSaved,
    over && link(state.next_game, "plus", t("Note the next game")),
  );
}
