/** The taps that wait on the device. Only the server knows whose turn each was, so they are shown as they were made. */
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { CALLS } from "./calls.js";

/** @import { Edit } from "./outbox.js" */

/** @param {Edit} edit @param {string[]} names */
export function inWords(edit, names) {
  if (edit.do === "card") return edit.card === "?" ? t("Not seen") : edit.card;
  if (edit.do === "call") return CALLS[edit.kind];
  if (edit.do === "seat") return names[edit.seat];
  return edit.do === "undo" ? t("Undo") : t("A correction");
}

/** @param {Edit[]} waiting @param {string[]} names */
export function keptTaps(waiting, names) {
  /** @param {Edit} edit */
  const shown = (edit) =>
    edit.do === "card" && edit.card !== "?"
      ? el("li", { class: "cards tips" }, card(edit.card))
      : el("li", { class: "badge" }, inWords(edit, names));
  return el("ol", { class: "panel kept", "aria-label": t("Taps that wait") }, waiting.map(shown));
}
