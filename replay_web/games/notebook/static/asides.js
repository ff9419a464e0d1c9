/** What lies over the table: a question, the first thing that is impossible, and the winner's cards. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, find } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { CALLS, whoQuestion } from "./calls.js";
import { askHu, correctHand, correctLine } from "./corrections.js";

/** @import { NotebookLine, NotebookState } from "openapi" */
/** @import { Edit } from "./outbox.js" */

/** @type {(label: string, onclick: (event: {currentTarget: Element}) => void) => HTMLElement} */
export const button = (label, onclick) => el("button", { class: "button", type: "button", onclick }, label);

/** @type {(tone: string, text: string, ...buttons: (HTMLElement | false)[]) => HTMLElement} */
export const notice = (tone, text, ...buttons) =>
  el("div", { class: `notice row small ${tone}`, role: "alert" }, el("span", { class: "grow" }, text), buttons);

/** @param {NotebookState} state @param {string} kind */
export const isRuledOut = (state, kind) => state.ruled_out.some((call) => call === kind);

export const changeRules = () => button(t("Change the rules"), () => find("#open-setup").click());

/** @param {NotebookState} state @param {(edit: Edit) => void} make */
export const asides = (state, make) => [firstFault(state, make), question(state, make)];

/** @param {NotebookState} state @param {(edit: Edit) => void} make */
function firstFault(state, make) {
  const hand = state.hands.find(({ fault }) => fault);
  if (hand) {
    const correct = button(t("Correct it"), () => correctHand(state, hand, make));
    return notice("bad", state.objection ?? "", correct);
  }
  const at = state.lines.findIndex(({ fault }) => fault);
  if (at < 0) return null;
  const text = t("Line {n}: {line}", { n: at + 1, line: state.lines[at].fault ?? "" });
  const correct = button(t("Correct it"), () => correctLine(state, at, make));
  return notice("bad", text, isRuledOut(state, state.lines[at].kind) && changeRules(), correct);
}

/** @param {NotebookState} state @param {(edit: Edit) => void} make */
function question(state, make) {
  const last = state.lines.length - 1;
  // The prompt asks who made the last call.
  const asks = state.lines.map((line, index) => line.open && !(index === last && line.seats.length));
  // What has just happened comes first: a winner's hand does not lie on the table for long.
  const at = asks[last] ? last : asks.indexOf(true);
  if (at < 0) return null;
  const line = state.lines[at];
  /** @type {(words: string, ...content: HTMLElement[]) => HTMLElement} */
  const panel = (words, ...content) =>
    el(
      "div",
      { class: "panel stack tight question" },
      el("b", {}, at === last ? words : t("Line {n}: {line}", { n: at + 1, line: words })),
      content,
    );
  if (line.seats.length) {
    const seats = line.seats.map((seat) => button(state.board.names[seat], () => make(changed(line, { seat }))));
    return panel(whoQuestion(line.kind), el("div", { class: "row" }, seats));
  }
  if (line.ways.length) {
    const ways = line.ways.map((cards) => wayButton(cards, () => make(changed(line, { cards }))));
    const kind = CALLS[/** @type {keyof CALLS} */ (line.kind)];
    return panel(t("Which cards make this {kind}?", { kind }), el("div", { class: "row ways" }, ways));
  }
  return panel(
    line.kind === "fed_win"
      ? t("Tap the winner's cards in any order, but not the winning discard or the melds that lay face up.")
      : t("Tap the winner's cards in any order, but not the melds that lay face up."),
    cardRow([...line.cards, ...Array(Math.max(0, line.to_turn_up - line.cards.length)).fill(null)]),
    button(t("Enter only the 胡"), () => askHu(line, make)),
  );
}

/** @type {(line: NotebookLine, change: {seat?: number, cards?: string[]}) => Edit} */
const changed = ({ id, kind, seat, cards, hu }, change) => ({
  do: "change",
  line: { id, kind, seat, cards, hu, ...change },
});

/** @param {string[]} cards @param {() => void} onclick */
function wayButton(cards, onclick) {
  const label = cards.includes("?") ? t("Face down") : cards.join(" ");
  const faces = cardRow(cards.map((card) => (card === "?" ? null : card)));
  // At this size a flowered card is hard to tell from a plain one.
  return el("button", { class: "button", type: "button", "aria-label": label, onclick }, faces, el("small", {}, label));
}
