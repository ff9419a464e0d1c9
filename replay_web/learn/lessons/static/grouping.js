/** Steps that are answered by tapping cards: one group, or a whole hand into groups. */
import { card } from "../../../ui/static/cards.js";
import { el, fill } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { meldsOf } from "./parts.js";

/** @import { ShownArrange, ShownPickGroup } from "openapi" */
/** @import { MakeWidget } from "./types.js" */

/** A pile closes by itself at this many cards. Whether it is a group is for the server to say. */
const FULL_PILE = 3;
/** The most cards in a row that a finger can still tell apart on a phone. */
const ACROSS = 7;

/**
 * Piles of faces as piles of indexes into `cards`, each index used once.
 * @param {string[]} cards
 * @param {unknown} piles
 */
function placesOf(cards, piles) {
  /** @type {(string | null)[]} */
  const left = [...cards];
  /** @param {string} face */
  const take = (face) => {
    const at = left.indexOf(face);
    if (at < 0) return [];
    left[at] = null;
    return [at];
  };
  return (Array.isArray(piles) ? piles : []).filter(Array.isArray).map((faces) => faces.flatMap(take));
}

/**
 * @param {string[]} cards
 * @param {(at: number) => void} tap
 */
function trayOf(cards, tap) {
  const buttons = cards.map((face, at) => {
    const button = card(face, { button: true });
    button.addEventListener("click", () => tap(at));
    return button;
  });
  return {
    buttons,
    element: el(
      "div",
      { class: "tray tips", style: { "--across": Math.ceil(cards.length / Math.ceil(cards.length / ACROSS)) } },
      buttons,
    ),
  };
}

/** @type {MakeWidget<ShownPickGroup, string[]>} */
export function pickGroup(step, context) {
  let [picked] = placesOf(step.cards, [context.draft ?? []]);
  picked ??= [];
  const faces = () => picked.map((at) => step.cards[at]);
  /** The picked cards that the last reply had nothing against. @type {number[]} */
  let sound = [];
  const tray = trayOf(step.cards, (at) => {
    // Picking one card too many drops the first that may be wrong, so that one tap corrects a wrong pick.
    const spare = picked.length < step.size ? undefined : picked.find((other) => !sound.includes(other));
    picked = picked.includes(at)
      ? picked.filter((other) => other !== at)
      : [...picked.filter((other) => other !== spare), at];
    draw();
    context.change(faces());
  });
  function draw() {
    tray.buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(picked.includes(at))));
  }
  draw();
  const count = el("p", { class: "small muted center" }, t("Tap {n} cards.", { n: step.size }));
  return {
    element: el("div", { class: "felt step-hand", "data-repeats": true }, meldsOf(step), tray.element, count),
    answer: () => (picked.length === step.size ? faces() : null),
    show(answer) {
      if (String(answer) !== String(faces())) [picked] = placesOf(step.cards, [answer]);
      sound = [];
      draw();
    },
    blame(stray) {
      const blamed = faces().indexOf(stray);
      if (blamed >= 0) sound = picked.filter((_, at) => at !== blamed);
    },
  };
}

/** @type {MakeWidget<ShownArrange, string[][]>} */
export function arrange(step, context) {
  const { cards } = step;
  let piles = placesOf(cards, context.draft).filter((pile) => pile.length);
  /** The pile that the next card joins. None means a new one. @type {number[] | undefined} */
  let open = piles.find((pile) => pile.length < FULL_PILE);
  /** The piles that a card was taken back from, which are filled again in that order. @type {number[][]} */
  let gaps = [];
  const faces = () => piles.map((pile) => pile.map((at) => cards[at]));
  const made = el("div", { class: "made tips" });
  const tray = trayOf(cards, (at) => {
    if (!open) piles.push((open = []));
    open.push(at);
    if (open.length === FULL_PILE) open = nextGap();
    changed(() => tray.buttons.find((button, later) => later > at && !button.matches(".taken")));
  });

  function nextGap() {
    gaps = gaps.filter((pile) => pile.length && pile.length < FULL_PILE);
    return gaps.at(0);
  }

  /** @param {() => HTMLElement | undefined} focus The button to focus, since the one that was tapped has moved. */
  function changed(focus) {
    piles = piles.filter((pile) => pile.length);
    if (open && !open.length) open = undefined;
    draw();
    (focus() ?? made.querySelector("button"))?.focus({ preventScroll: true });
    context.change(faces());
  }

  /** @param {number[]} pile */
  function drawPile(pile) {
    const held = pile.map((at) => {
      const button = card(cards[at], { button: true });
      button.addEventListener("click", () => {
        pile.splice(pile.indexOf(at), 1);
        gaps.push(pile);
        open = nextGap();
        changed(() => tray.buttons[at]);
      });
      return button;
    });
    const gap = pile.length < FULL_PILE && slot(pile, t("Add to this group"));
    return el("div", { class: pile === open ? "group open" : "group", role: "group" }, held, gap);
  }

  /**
   * @param {number[] | undefined} pile
   * @param {string} label
   */
  function slot(pile, label) {
    const onclick = () => {
      [open, gaps] = [pile, []];
      changed(() => tray.buttons.find((button) => !button.matches(".taken")));
    };
    return el(
      "button",
      { class: "slot", type: "button", "aria-label": label, "aria-pressed": String(pile === open), onclick },
      pile ? "+" : label,
    );
  }

  function draw() {
    const placed = piles.flat();
    tray.buttons.forEach((button, at) => button.classList.toggle("taken", placed.includes(at)));
    tray.element.hidden = placed.length === cards.length;
    const fresh =
      !tray.element.hidden && el("div", { class: open ? "group" : "group open" }, slot(undefined, t("New group")));
    fill(made, piles.map(drawPile), fresh);
  }

  draw();
  const how = el(
    "p",
    { class: "small muted center how" },
    t("Tap cards to put them in a group. Tap one again to take it back."),
  );
  const melds = [
    meldsOf(step),
    step.laid_again &&
      el("p", { class: "small muted center" }, t("The face-down melds have already been laid again (换统).")),
  ];
  return {
    element: el("div", { class: "felt step-hand", "data-repeats": true }, melds, tray.element, how, made),
    answer: () => (piles.flat().length === cards.length ? faces() : null),
    show(answer) {
      [piles, open, gaps] = [placesOf(cards, answer), undefined, []];
      draw();
    },
  };
}
