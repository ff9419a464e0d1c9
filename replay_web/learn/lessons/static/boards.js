/** Steps on a table: choose a move, walk through a record, and the start of a game to play. */
import { card, cardRow } from "../../../ui/static/cards.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { createBoard } from "../../../ui/static/board.js";
import { markOption } from "./parts.js";
import { prose } from "./prose.js";

/** @typedef {{type: string, card?: string, cards?: string[]}} Move */

/** @param {Move} move */
const keyOf = (move) => [move.type, move.card, [...(move.cards ?? [])].sort()].join();

/** @type {import("./picking.js").Kind} */
export function move(step, desk) {
  /** @type {{move: Move, name: string}[]} */
  const moves = step.moves;
  const pickable = moves.flatMap((each) => each.move.card ?? []);
  const others = moves.filter((each) => !each.move.card);
  const board = createBoard({ others: step.whole });
  /** @type {string | null} */
  let picked = pickable.includes(desk.draft) ? desk.draft : null;
  /** @type {Record<string, import("../../../ui/static/board.js").Mark>} */
  const marks = {};
  /** @param {string} face */
  const onpick = (face) => {
    picked = face === picked ? null : face;
    draw();
    desk.change(picked);
  };
  const draw = () => board.draw(step.board, { marks, picked, ...(pickable.length ? { onpick, pickable } : {}) });
  const buttons = others.map((each) =>
    el(
      "button",
      { class: "option", type: "button", onclick: () => desk.submit(each.move) },
      each.move.cards && cardRow(each.move.cards),
      el("span", {}, each.name),
    ),
  );
  /** @type {string[]} */
  const seen = step.seen;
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
  const calls = others.length > 0 && el("div", { class: "options moves" }, buttons);
  // Under a whole table, the buttons would be off a phone's screen.
  const parts = step.whole ? [calls, board.element, how] : [around, board.element, how, calls];
  return {
    element: el("div", { class: step.whole ? "stack tight" : "stack tight typed" }, parts),
    answer: pickable.length ? () => picked && { type: "discard", card: picked } : undefined,
    show(answer, right) {
      picked = null;
      if (answer.card) marks[answer.card] = { label: right ? "✓" : "✗", tone: right ? "good" : "bad" };
      markOption(buttons[others.findIndex((each) => keyOf(each.move) === keyOf(answer))], right);
      draw();
    },
  };
}

/** @type {import("./picking.js").Kind} */
export function walk(step, desk) {
  const board = createBoard();
  const last = step.frames.length - 1;
  let at = Number.isInteger(desk.draft) ? Math.min(Math.max(desk.draft, 0), last) : 0;
  const caption = el("div", { class: "notice info", "aria-live": "polite" });
  const place = el("span", { class: "small muted" });
  /**
   * @param {number} to
   * @returns {boolean} Whether there is such a moment.
   */
  function go(to) {
    if (to < 0 || to > last) return false;
    at = to;
    draw();
    element.scrollIntoView({ block: "nearest" });
    desk.change(at);
    return true;
  }
  function draw() {
    const html = step.captions[step.frames[at].step];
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
    { class: "walk-controls" },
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

/** @type {import("./picking.js").Kind} */
export function play(step) {
  const board = createBoard({ others: false });
  board.draw(step.board);
  const goal = el("p", { class: "notice warn" }, el("b", {}, t("Your goal:")), " ", withTerms(step.goal));
  return { element: el("div", { class: "stack tight" }, goal, board.element) };
}
