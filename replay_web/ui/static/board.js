/** The board of every page that shows a game, drawn from what ui/board.py computes. */
import { botFace, botTag } from "./bots.js";
import { card } from "./cards.js";
import { el, fill } from "./dom.js";
import { measure } from "./measure.js";
import { withTerms } from "./terms.js";
import { plural, t } from "./words.js";
import { drawStatus } from "./board_live.js";
import { highlightCards, lightCards, markCards, markMoved } from "./board_marks.js";

/** @import { Board, BoardSeat } from "openapi" */
/** @import { PlayerStatus } from "./board_live.js" */

/** How many piles a drawn hand has room for, and how high a pile of backs usually is. */
const PILES = 8;
const PILE_HEIGHT = 4;
/** Below this width the other seats sit above the wall, and not on each side of it. */
const NARROW_PX = 620;
/** How many discards have room beside the near seat's plate on a narrow board. */
const FEW_DISCARDS = 6;
const SAYING_MS = 4000;

/**
 * @typedef {{label: string, tone: string}} Tag A frame and a word on one card.
 * @typedef {{bar?: number, label?: string, tone?: string, tags?: Tag[]}} Mark On every card of a face: a bar from 0 to 1
 *   high, and a label. Each of `tags` goes on one of them.
 * @typedef {string[] | {seat: number, cards: string[]}} Light Faces to light up anywhere, or one group of a seat's.
 * @typedef {{card: string, seat?: number}} Highlight A face, among one seat's cards or anywhere.
 * @typedef {object} DrawOptions
 * @property {(face: string, element: HTMLElement) => void} [onpick] Makes the near hand buttons.
 * @property {string[]} [pickable]
 * @property {string | null} [picked]
 * @property {Record<string, Mark>} [marks]
 * @property {Light | null} [light]
 * @property {Highlight[]} [highlights]
 * @property {PlayerStatus[]} [players] In a live game, by seat: what a plate shows in place of the 胡.
 */

/**
 * @param {object} [settings]
 * @param {boolean} [settings.sentence] False hides the sentence that tells the last event.
 * @param {boolean} [settings.others] False draws only the near seat.
 * @param {(seat: number) => void} [settings.onseat] Makes the other seats' plates buttons.
 * @param {HTMLElement} [settings.ownHand] Makes it a live game's board, which needs board_live.css. This element
 *   takes the place of the drawn hands, and the page announces each move with `tell` and `spot`.
 */
export function createBoard({ sentence = true, others = true, onseat, ownHand } = {}) {
  const wallCards = el("span", { class: "wall-cards" }, card(null));
  const wallCount = el("b");
  const wall = el("div", { class: "wall" }, wallCards, el("span", {}, t("Wall"), wallCount));
  const played = el("div", { class: "played", "aria-hidden": "true" });
  const told = el("p", { class: "told", "aria-live": "polite", hidden: !sentence });
  const middle = el("div", { class: "middle" }, wall, !ownHand && played, told);
  // A live game's page has its own felt, on which it lays out the board's parts among its controls.
  const felt = el("div", { class: ownHand ? "in-play" : others ? "felt" : "felt alone" });
  const element = el("div", { class: "board" }, felt);
  if (!ownHand) measure(element, NARROW_PX);
  /** @type {HTMLElement[]} In the order of play, from the near seat. */
  let places = [];
  /** @type {HTMLElement[]} By seat. */
  const spots = [];
  /** @type {Map<number, HTMLElement>} What each seat is saying. */
  const sayings = new Map();
  /** @type {Board | undefined} */
  let drawn;

  /**
   * @param {Board} board
   * @param {DrawOptions} [options]
   */
  function draw(board, options = {}) {
    const controls = () => /** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll("button, .term"));
    const buttons = () => [...controls()].filter((button) => !ownHand?.contains(button));
    const focused = buttons().findIndex((button) => button === document.activeElement);
    if (places.length !== board.seats.length) {
      places = board.seats.map((_, turns) => el("div", { class: `seat ${side(turns, board)}`, role: "group" }));
      felt.classList.toggle("two", places.length === 2);
      fill(felt, others && [...places.slice(1).reverse(), middle], places[0], ownHand);
    }
    felt.classList.toggle(
      "open",
      board.seats.some((seat, index) => index !== board.seat && seat.piles),
    );
    felt.classList.toggle("stepped", board !== drawn);
    places.forEach((place, turns) => {
      const seat = (board.seat + turns) % places.length;
      const status = options.players && drawStatus(options.players[seat]);
      place.dataset.seat = String(seat);
      place.setAttribute("aria-label", board.names[seat]);
      place.classList.toggle("to-play", seat === (board.winner ?? board.turn));
      place.classList.toggle("long-row", places.length === 2 || board.seats[seat].discards.length > FEW_DISCARDS);
      const cards = ownHand
        ? liveZones(place, board, seat)
        : zones(board.seats[seat], drawnHand(board.seats[seat], turns ? {} : options));
      place.style.setProperty("--melds", String(board.seats[seat].melds.length));
      const head = plate(board, seat, turns ? onseat : undefined, status?.onPlate);
      head.append(sayings.get(seat) ?? "");
      fill(place, head, status?.standIn, cards);
      if (!ownHand) return;
      spot(seat).dataset.from = side(turns, board);
      spot(seat).classList.toggle("offered", board.moved?.seat === seat);
    });
    wallCards.classList.toggle("spent", !board.wall);
    fill(wallCount, board.wall);
    if (board !== drawn && !ownHand) {
      fill(played, playedCards(board));
      played.dataset.from = side(((board.moved?.seat ?? 0) + places.length - board.seat) % places.length, board);
      played.dataset.zone = board.moved?.zone ?? "";
      fill(told, withTerms(board.text ?? ""));
    }
    drawn = board;
    markMoved(element, board.moved);
    markCards(places[0], options.marks ?? {});
    lightCards(element, options.light ?? null);
    highlightCards(element, options.highlights ?? []);
    buttons()[focused]?.focus({ preventScroll: true });
  }

  /**
   * In a live game, the place in front of a seat where its discard or its call is shown.
   * @param {number} seat
   */
  function spot(seat) {
    return (spots[seat] ??= middle.insertBefore(el("div", { class: "spot", "aria-hidden": "true" }), wall));
  }

  /** @param {string} text In a live game, the sentence in the middle. */
  const tell = (text) => fill(told, text);

  /**
   * In a live game, show a phrase for a moment. It lies on the seat's plate, where it covers no card.
   * @param {number} seat
   * @param {string} text
   */
  function say(seat, text) {
    const saying = el("span", { class: "saying" }, text);
    sayings.get(seat)?.remove();
    sayings.set(seat, saying);
    element.querySelector(`[data-seat="${seat}"] .plate`)?.append(saying);
    setTimeout(() => {
      saying.remove();
      if (sayings.get(seat) === saying) sayings.delete(seat);
    }, SAYING_MS);
  }

  return { element, draw, spot, tell, say };
}

/**
 * Where a seat is drawn. Play goes round to the right.
 * @param {number} turns How many turns after the near seat it plays.
 * @param {Board} board
 */
function side(turns, board) {
  if (!turns) return "near";
  if (board.seats.length === 2) return "across";
  return turns === 1 ? "right" : "left";
}

/** @param {string} call Such as 对 or 和, shown as a red stamp. */
export const seal = (call) => el("b", { class: "seal board-seal" }, call);

/** @param {boolean} won False for a drawn game. */
export const resultSeal = (won) => (won ? seal("和") : el("b", { class: "seal board-seal drawn" }, "黄庄"));

/** @param {Board} board */
function playedCards(board) {
  if (board.over) return resultSeal(board.winner !== null);
  return (board.moved?.cards ?? []).map((face) => card(face));
}

/**
 * A seat's name, with its live status or else its 胡.
 * @param {Board} board
 * @param {number} seat
 * @param {(seat: number) => void} [onseat]
 * @param {HTMLElement[]} [status]
 */
function plate(board, seat, onseat, status) {
  const { hu } = board.seats[seat];
  const name = board.names[seat];
  const bot = board.bots[seat];
  const content = [
    bot && botFace(bot),
    el(
      "span",
      { class: "who" },
      seat === board.dealer &&
        el("span", { class: "dealer", role: "img", "aria-label": t("Dealer"), title: t("Dealer") }, "庄"),
      el("span", { class: "seat-name" }, el("b", {}, name), bot && botTag(bot)),
    ),
    ...(status ?? [huCount(board, seat)]),
  ];
  const style = { "--reached": hu === null ? 0 : Math.min(1, (hu + 0.01) / (board.min_hu + 0.01)) };
  if (!onseat) return el("div", { class: "plate", style }, content);
  return el(
    "button",
    {
      class: "plate",
      type: "button",
      style,
      title: name === t("You") ? t("Watch from your seat") : t("Watch from {name}'s seat", { name }),
      onclick: () => onseat(seat),
    },
    content,
  );
}

/**
 * A seat's 胡, marked once they are enough to win, or, for a hidden hand, its number of cards.
 * @param {Board} board
 * @param {number} seat
 */
function huCount(board, seat) {
  const { hu, count, main_jing } = board.seats[seat];
  if (hu === null) return el("span", { class: "worth unseen" }, plural("{n} card", "{n} cards", count));
  return el(
    "span",
    { class: hu >= board.min_hu ? "worth enough" : "worth" },
    el("span", {}, el("b", {}, hu), " 胡"),
    main_jing && el("span", { class: "jing" }, `主精 ${main_jing}`),
  );
}

/**
 * @param {BoardSeat} seat
 * @param {DrawOptions} options
 */
function drawnHand(seat, options) {
  const backs = (/** @type {number} */ length) => Array.from({ length }, () => card(null));
  if (!seat.piles)
    return el("div", { class: "hand backs", role: "img", "aria-label": t("Hidden hand") }, backs(seat.count));
  const piles = seat.piles.map((faces) => handPile(faces, options));
  const unknown = seat.count - seat.piles.flat().length;
  // The cards of a noted game that nobody saw share the room that is left for piles.
  const height = Math.max(PILE_HEIGHT, Math.ceil(unknown / Math.max(1, PILES - piles.length)));
  for (let left = unknown; left > 0; left -= height) {
    const cards = backs(Math.min(left, height));
    piles.push(el("div", { class: "pile", style: { "--cards": cards.length } }, cards));
  }
  const tallest = Math.max(1, ...piles.map((pile) => pile.childElementCount));
  return el("div", { class: "hand piles", style: { "--tallest": tallest } }, piles);
}

/**
 * A seat's melds and discards in a live game. Unchanged ones keep their elements, or their pictures would blink.
 * @param {HTMLElement} place
 * @param {Board} board
 * @param {number} seat
 */
function liveZones(place, board, seat) {
  const { melds, discards } = board.seats[seat];
  const signature = JSON.stringify([melds, discards, board.moved?.seat === seat]);
  const shown = place.querySelector(".zones");
  if (shown?.getAttribute("data-signature") === signature) return shown;
  const changed = zones(board.seats[seat]);
  changed.dataset.signature = signature;
  return changed;
}

/**
 * A seat's cards: its hand, its melds and its discards.
 * @param {BoardSeat} seat
 * @param {HTMLElement} [hand]
 */
function zones(seat, hand) {
  const melds = seat.melds.map((meld) =>
    el(
      "div",
      { class: meld.face_down ? "meld face-down" : "meld" },
      el("b", {}, meld.name),
      meld.cards.map((face) => card(face)),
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
      { class: discards.length ? "discards tips" : "discards tips none", role: "group", "aria-label": t("Discards") },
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
