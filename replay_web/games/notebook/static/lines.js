/** The list of what has been noted. Each row opens its correction. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { correctHand, correctLine } from "./corrections.js";

/** @import { NotebookState } from "openapi" */
/** @import { Edit } from "./outbox.js" */

/** @param {HTMLElement} list @param {NotebookState} state @param {(edit: Edit) => void} make */
export function drawLines(list, state, make) {
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  const focused = [...list.children].findIndex((each) => each === document.activeElement);
  const hands = state.hands.map((hand) => {
    const text = t("{name}'s dealt hand", { name: state.board.names[hand.seat] });
    const onclick = () => correctHand(state, hand, make);
    return row({ ...hand, number: "", text, shown: [], onclick });
  });
  const lines = state.lines.map((line, at) => {
    const remark = line.open ? t("Not complete yet.") : line.remark;
    return row({ ...line, number: String(at + 1), remark, onclick: () => correctLine(state, at, make) });
  });
  fill(list, hands, lines, !lines.length && el("p", { class: "muted small center" }, t("No play is noted yet.")));
  if (atEnd) list.scrollTop = list.scrollHeight;
  [...hands, ...lines][focused]?.focus({ preventScroll: true });
}

/**
 * @param {{number: string, text: string, shown: (string | null)[], fault: string | null, remark: string | null,
 *   onclick: () => void}} line
 */
function row({ number, text, shown, fault, remark, onclick }) {
  const reason = fault ?? remark;
  const tone = fault ? " bad" : remark ? " warn" : "";
  return el(
    "button",
    { class: `${number ? "line" : "line dealt"}${tone}`, type: "button", onclick },
    el("span", { class: "number" }, reason && icon("warning"), number),
    el("span", { class: "grow" }, text, reason && el("small", {}, reason)),
    shown.length > 0 && cardRow(shown),
    icon("edit"),
  );
}
