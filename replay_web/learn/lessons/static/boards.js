/** Steps on a table: choose a move, walk through a record, and the start of a game to play. */
import { card, cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { createBoard } from "../../../ui/static/board.js";
import { markOption } from "./parts.js";
import { prose } from "./prose.js";

/** @import { Move, ShownMove, ShownPlay, ShownWalk } from "openapi" */
/** @import { MakeWidget } from "./types.js" */

/** @param {Move} move */
const keyOf = (move) => [move.type, move.card, [...(move.cards ?? [])].sort()].join();

/** @type {MakeWidget<ShownMove, Move>} */
export function move(step, context) {
  const { moves, seen } = step;
  const pickable = moves.flatMap((each) => each.move.card ?? []);
  const others = moves.filter((each) => !each.move.card);
  const board = createBoard({ others: step.whole });
  board.element.toggleAttribute("data-repeats", true);
  // A typed hand may have a ninth pile, of single cards.
  if (step.board.seats.some((seat) => seat.piles?.length === 9))
    board.element.style.setProperty("--board-columns", "9.75");
  let picked = pickable.find((face) => face === context.draft) ?? null;
  /** @type {Record<string, import("../../../ui/static/board.js").Mark>} */
  const marks = {};
  /** @param {string} face */
  const onpick = (face) => {
    picked = face === picked ? null : face;
    draw();
    context.change(picked);
  };
  const draw = () => board.draw(step.board, { marks, picked, ...(pickable.length ? { onpick, pickable } : {}) });
  const buttons = others.map((each) =>
    el(
      "button",
      { class: "option", type: "button", onclick: () => context.submit(each.move) },
      each.move.cards && cardRow(each.move.cards),
      el("span", {}, each.name),
    ),
  );
  const buttonOf = (/** @type {Move} */ answer) =>
    buttons[others.findIndex((each) => keyOf(each.move) === keyOf(answer))];
  const around =
    !step.whole &&
    (step.offered || seen.length > 0) &&
    el(
      "div",
      { class: "felt around" },
      seen.length > 0 && el("div", {}, el("span", { class: "small muted" }, t("Already discarded")), cardRow(seen)),
      step.offered &&
        el(
          "div",
          { class: "offered" },
          el("span", { class: "small muted" }, t("Just discarded")),
          card(step.offered, { class: "tip lit" }),
        ),
    );
  draw();
  const how =
    pickable.length > 0 && el("p", { class: "small muted center how" }, t("To discard a card, tap it and then check."));
  const choices = others.length > 0 && el("div", { class: "options moves" }, buttons);
  // The buttons go above a whole table: under it they would be off a phone's screen.
  const parts = step.whole ? [choices, board.element, how] : [around, board.element, how, choices];
  return {
    element: el("div", { class: step.whole ? "stack tight" : "stack tight typed" }, parts),
    answer: pickable.length ? () => (picked ? { type: "discard", card: picked } : null) : undefined,
    optionOf: (answer) =>
      answer.card
        ? [...board.element.querySelectorAll(`.near .hand [data-face="${answer.card}"]`)].pop()
        : buttonOf(answer),
    show(answer, right) {
      picked = null;
      if (answer.card) marks[answer.card] = { label: right ? "✓" : "✗", tone: right ? "good" : "bad" };
      markOption(buttonOf(answer), right);
      draw();
    },
  };
}

/** @type {MakeWidget<ShownWalk, never>} */
export function walk(step, context) {
  const board = createBoard();
  const last = step.frames.length - 1;
  let at = Number.isInteger(context.draft) ? Math.min(Math.max(Number(context.draft), 0), last) : 0;
  const caption = el("div", { class: "notice info", "aria-live": "polite" });
  const place = el("span", { class: "small muted" });
  /**
   * @param {number} to
   * @returns {boolean} Whether there is such a frame.
   */
  function go(to) {
    if (to < 0 || to > last) return false;
    at = to;
    draw();
    element.scrollIntoView({ block: "nearest" });
    context.change(at);
    return true;
  }
  function draw() {
    const html = step.captions[String(step.frames[at].step)];
    board.draw(step.frames[at]);
    caption.hidden = !html;
    fill(caption, html && prose(html));
    fill(place, `${at + 1} / ${last + 1}`);
  }
  /**
   * @param {string} name
   * @param {string} label
   * @param {() => number} to
   */
  const control = (name, label, to) =>
    el("button", { class: "button square", type: "button", "aria-label": label, onclick: () => go(to()) }, icon(name));
  const controls = el(
    "div",
    { class: "walk-controls", "data-repeats": true },
    control("first", t("To the first move"), () => 0),
    control("left", t("One move back"), () => at - 1),
    place,
    control("right", t("One move on"), () => at + 1),
    control("last", t("To the last move"), () => last),
  );
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => go(at + (key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : Infinity));
  draw();
  const element = el("div", { class: "stack tight walk", onkeydown }, caption, board.element, controls);
  return { element, advance: () => go(at + 1) };
}

/** @type {MakeWidget<ShownPlay, never>} */
export function play(step) {
  const board = createBoard({ others: false });
  board.draw(step.board);
  const goal = el("p", { class: "notice warn" }, el("b", {}, t("Your goal:")), " ", withTerms(step.goal));
  return { element: el("div", { class: "stack tight" }, goal, board.element) };
}
