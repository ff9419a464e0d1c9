/** A table with three seats, drawn from what ui/board.py computes. */
import { card } from "./cards.js";
import { el, fill } from "./dom.js";
import { withTerms } from "./terms.js";
import { plural, t } from "./words.js";
import { highlightCards, lightCards, markCards, markMoved } from "./board_marks.js";

/** @import { BoardSeat } from "openapi" */
/** @typedef {import("openapi").Board} Board */
/** @typedef {import("openapi").BoardSeat} Seat */
/** @typedef {import("openapi").BoardMeld} Meld */
/** @typedef {import("openapi").MovedCards} Moved */
/**
 * @typedef {{bar?: number, label?: string, tone?: string}} Mark
 * @typedef {string[] | {seat: number, cards: string[]}} Light
 * @typedef {{card: string, seat?: number}} Highlight A face, among one seat's cards or anywhere.
 * @typedef {object} DrawOptions
 * @property {(face: string, element: HTMLElement) => void} [onpick] Makes the near hand buttons.
 * @property {string[]} [pickable]
 * @property {string | null} [picked]
 * @property {Record<string, Mark>} [marks]
 * @property {Light | null} [light]
 * @property {Highlight[]} [highlights]
 */

// By how many turns after the near seat each one plays: play goes round to the right.
const PLACES = ["near", "right", "left"];

/**
 * @param {{sentence?: boolean, others?: boolean, onseat?: (seat: number) => void}} [settings]
 *   `others: false` draws only the near seat; `onseat` makes the other names buttons.
 */
export function createBoard({ sentence = true, others = true, onseat } = {}) {
  const seats = PLACES.map((place) => el("div", { class: `seat ${place}`, role: "group" }));
  const wall = el("div", { class: "wall" });
  const played = el("div", { class: "played", "aria-hidden": "true" });
  const told = el("p", { class: "told", "aria-live": "polite", hidden: !sentence });
  const middle = el("div", { class: "middle" }, wall, played, told);
  const felt = el("div", { class: others ? "felt" : "felt alone" }, others && [seats[2], seats[1], middle], seats[0]);
  const element = el("div", { class: "board" }, felt);
  /** @type {Board | undefined} */
  let drawn;

  /**
   * @param {Board} board
   * @param {DrawOptions} [options]
   */
  function draw(board, options = {}) {
    const focused = [...element.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    felt.classList.toggle(
      "open",
      board.seats.some((seat, index) => index !== board.seat && seat.piles),
    );
    felt.classList.toggle("stepped", board !== drawn);
    seats.forEach((place, turns) => {
      const seat = (board.seat + turns) % PLACES.length;
      place.dataset.seat = String(seat);
      place.setAttribute("aria-label", board.names[seat]);
      place.classList.toggle("to-play", seat === (board.winner ?? board.turn));
      fill(place, plate(board, seat, turns ? onseat : undefined), zones(board.seats[seat], turns ? {} : options));
    });
    if (board !== drawn) {
      fill(
        wall,
        el("span", { class: board.wall ? "wall-cards" : "wall-cards spent" }, card(null)),
        el("span", {}, t("Wall"), el("b", {}, board.wall)),
      );
      fill(played, playedCards(board));
      played.dataset.from = PLACES[((board.moved?.seat ?? 0) + PLACES.length - board.seat) % PLACES.length];
      played.dataset.zone = board.moved?.zone ?? "";
      fill(told, withTerms(board.text ?? ""));
    }
    drawn = board;
    markMoved(element, board.moved);
    markCards(seats[0], options.marks ?? {});
    lightCards(element, options.light ?? null);
    highlightCards(element, options.highlights ?? []);
    element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  return { element, draw };
}

/** @param {Board} board */
function playedCards(board) {
  if (board.over)
    return el("b", { class: board.winner === null ? "seal drawn" : "seal" }, board.winner === null ? "黄庄" : "和");
  return (board.moved?.cards ?? []).map((face) => card(face));
}

/**
 * A seat's name, and its 胡 against the least that wins.
 * @param {Board} board
 * @param {number} seat
 * @param {(seat: number) => void} [onseat]
 */
function plate(board, seat, onseat) {
  const { hu, count, main_jing } = board.seats[seat];
  const name = board.names[seat];
  const content = [
    el(
      "span",
      { class: "who" },
      seat === board.dealer &&
        el("span", { class: "dealer", role: "img", "aria-label": t("Dealer"), title: t("Dealer") }, "庄"),
      el("b", {}, name),
    ),
    hu === null
      ? el("span", { class: "worth" }, plural("{n} card", "{n} cards", count))
      : el(
          "span",
          { class: hu >= board.min_hu ? "worth enough" : "worth" },
          el("span", {}, el("b", {}, hu), `/${board.min_hu} 胡`),
          main_jing && el("span", { class: "jing" }, `主精 ${main_jing}`),
        ),
  ];
  const style = { "--reached": hu === null ? 0 : Math.min(1, (hu + 0.01) / (board.min_hu + 0.01)) };
  if (!onseat) return el("div", { class: "plate", style }, content);
  return el(
    "button",
    {
      class: "plate",
      type: "button",
      style,
      title: t("Watch from {name}'s seat", { name }),
      onclick: () => onseat(seat),
    },
    content,
  );
}

/**
 * @param {BoardSeat} seat
 * @param {DrawOptions} options
 */
function zones(seat, options) {
  const hand = seat.piles
    ? el(
        "div",
        { class: "hand piles" },
        seat.piles.map((faces) => handPile(faces, options)),
      )
    : el(
        "div",
        { class: "hand backs", role: "img", "aria-label": t("Hidden hand") },
        Array.from({ length: seat.count }, () => card(null)),
      );
  const melds = seat.melds.map((meld) =>
    el(
      "div",
      { class: meld.face_down ? "meld face-down" : "meld" },
      meld.cards.map((face) => card(face)),
      el("b", {}, meld.name),
    ),
  );
  const discards = seat.discards.map((face) => card(face));
  return el(
    "div",
    { class: "zones" },
    hand,
    el("div", { class: "melds tips" }, melds),
    el(
      "div",
      { class: "discards tips", role: "group", "aria-label": t("Discards"), style: { "--cards": discards.length } },
      el("span", { class: "caption", "aria-hidden": "true" }, t("Discards")),
      discards,
    ),
  );
}

/**
 * @param {string[]} faces
 * @param {DrawOptions} options
 */
function handPile(faces, { onpick, pickable, picked }) {
  const cards = faces.map((face) => {
    const tappable = onpick && (pickable?.includes(face) ?? true);
    const element = card(face, { button: Boolean(tappable), class: face === picked ? "picked" : "" });
    if (tappable) element.addEventListener("click", () => onpick(face, element));
    else if (onpick) element.classList.add("dim");
    return element;
  });
  return el("div", { class: "pile", style: { "--cards": faces.length } }, cards);
}
