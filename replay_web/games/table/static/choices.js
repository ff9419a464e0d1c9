/** The buttons for the player's available actions, and sending the chosen one. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { planSheet } from "../../../ui/static/plans.js";
import { gloss } from "../../../ui/static/terms.js";
import { attempt, confirmed, openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { amongFriends, changeSeat, game, page, rejoin, sendMove } from "./connection.js";
import * as hand from "./hand.js";
import { CALLS } from "./table_board.js";

/** @import { TableView } from "openapi" */
/** @typedef {TableView["actions"][number]} Action */

/** @type {Record<string, string>} */
const KEYS = { dui: "D", zhao: "Z", tong: "T", fan: "F", win: "W", pass: "P" };
const row = find(".choices");
const byTouch = matchMedia("(pointer: coarse)");

/** @type {Action[]} The actions on offer: none while the others' moves are played back. */
let open = [];
let version = -1;
let drawn = "";
let sending = false;
/** @type {HTMLDialogElement | undefined} */
let chooser;
/** The version at which the page last passed a 请统 by itself, and whether that pass is on its way. */
let idlePass = { version: -1, sending: false };

export const isPassingIdly = () => idlePass.sending && idlePass.version === game.version;

/** Pass a 请统 with nothing to declare. Only against bots: to people, so quick a pass would give the hand away. */
async function passIdly() {
  const [action, another] = game.actions;
  if (game.phase !== "qing_tong" || !action || another || amongFriends()) return;
  if (idlePass.version === game.version || game.players[game.seat ?? 0].trustee) return;
  idlePass = { version: game.version, sending: true };
  await sendMove({ version: game.version, action }, "stale");
  const failed = isPassingIdly();
  idlePass.sending = false;
  if (failed) drawChoices(true);
}

/** @param {boolean} caughtUp */
export function drawChoices(caughtUp) {
  if (version !== game.version) chooser?.close();
  version = game.version;
  if (caughtUp) passIdly();
  open = caughtUp && !isPassingIdly() ? game.actions : [];
  const focused = row.contains(document.activeElement);
  const wanted = el("div", {}, ...content(caughtUp));
  // Buttons that stay the same are left alone, or a press that had begun on one would be lost.
  const signature = JSON.stringify([open, wanted.innerHTML]);
  if (signature !== drawn) fill(row, [...wanted.children]);
  drawn = signature;
  hand.element.classList.toggle(
    "to-discard",
    open.some((action) => action.type === "discard"),
  );
  row.dataset.version = open.length ? String(version) : "";
  if (focused && !row.contains(document.activeElement)) hand.focusNear(hand.piles.length, Infinity);
}
hand.events.addEventListener("picked", () => open.length && drawChoices(true));

/** @param {boolean} caughtUp */
function content(caughtUp) {
  if (game.player === null) return [prompt(t("You are watching. Only what is public is shown."))];
  const { trustee, gone } = game.players[game.player];
  if (game.seat === null && gone)
    return [prompt(t("You have left the match.")), button(t("Take my seat back"), "gold", () => rejoin())];
  if (game.seat === null) return [prompt(t("You rest in this game (歇家), and neither pay nor gain."), page.rest_ends)];
  if (gone) return [prompt(t("A bot has your seat.")), button(t("Take my seat back"), "gold", () => rejoin())];
  if (trustee)
    return [
      prompt(t("Autoplay (托管): a bot is playing for you.")),
      button(t("Take my seat back"), "gold", () => changeSeat({ trustee: false })),
    ];
  if (!caughtUp || !open.length) return [];
  const calls = Object.keys(KEYS)
    .map((type) => open.filter((action) => action.type === type))
    .filter((same) => same.length)
    .map(callButton);
  if (game.phase === "qing_tong")
    return [
      prompt(
        calls.length > 1 ? t("Declare four of a kind (请统)?") : t("You have no four of a kind to declare (请统)."),
      ),
      calls,
    ];
  if (game.phase === "claim") return [calls];
  const held = hand.picked;
  if (held && hand.faceOf(held) in game.kept) return [calls.length ? calls : prompt(game.kept[hand.faceOf(held)])];
  if (held)
    return [
      calls,
      button(t("Discard {card}", { card: hand.faceOf(held) }), "gold", () => hand.picked && hand.discard(hand.picked)),
    ];
  const how = byTouch.matches
    ? t("Your turn: tap a card twice, or flick it onto the table.")
    : t("Your turn: right-click a card to discard it.");
  return [calls.length ? calls : prompt(how, game.reminder), calls.length > 0 && prompt(t("or discard a card"))];
}

/**
 * @param {string} text
 * @param {string | null} [aside]
 */
const prompt = (text, aside) => el("p", { class: "prompt" }, text, aside && el("small", {}, aside));

/**
 * @param {string} label
 * @param {string} kind
 * @param {() => unknown} run
 */
function button(label, kind, run) {
  const onclick = () => attempt(made, async () => run());
  /** @type {HTMLElement} */
  const made = el("button", { class: `button ${kind}`, type: "button", onclick }, label);
  return made;
}

/** @param {Action} action */
const meldCards = (action) =>
  action.type === "pass" || action.type === "discard" || action.type === "win" ? null : action.cards;

/** @param {Action[]} same The actions of one kind, which differ in their cards. */
function callButton(same) {
  const [first] = same;
  const { type } = first;
  const cards = meldCards(first);
  const onclick = () => (same.length > 1 ? chooseCards(same) : act(same[0]));
  return el(
    "button",
    {
      class: `button say ${type}`,
      type: "button",
      "data-action": type,
      "data-key": KEYS[type],
      "aria-keyshortcuts": KEYS[type],
      onclick,
    },
    el("b", {}, CALLS[type] ?? t("Pass (过)")),
    gloss(type),
    first.type === "win" && t("{hu} 胡", { hu: first.hu }),
    cards && (same.length > 1 ? "…" : cardRow(cards.slice(0, 1))),
  );
}

/** @param {Action[]} same */
function chooseCards(same) {
  const options = same.map((action) => {
    const onclick = () => {
      chooser?.close();
      act(action);
    };
    return el("button", { class: "button option", type: "button", onclick }, cardRow(meldCards(action) ?? []));
  });
  chooser = openDialog(
    t("{call} with which cards?", { call: CALLS[same[0].type] }),
    el("div", { class: "options" }, options),
  );
}

hand.events.addEventListener("discarded", (event) => {
  /** @type {HTMLElement} */
  const held = /** @type {CustomEvent} */ (event).detail;
  const action = open.find((each) => each.type === "discard" && each.card === hand.faceOf(held));
  if (action) return void act(action, held);
  hand.pick(null);
  if (sending) return;
  if (!open.length) toast(t("It is not your turn to discard."));
  else toast(game.kept[hand.faceOf(held)] ?? t("First answer with one of the buttons."));
});

/**
 * @param {Action} action
 * @param {HTMLElement} [held] The card that a discard is made with.
 */
async function act(action, held) {
  if (sending) return;
  sending = true;
  const asked = version;
  /** @param {boolean} warn */
  const post = async (warn) => {
    held?.classList.add("gone");
    // A stale move needs no message: the table shows what another tab or the timeout did.
    const answer = await sendMove({ version: asked, action, warn, piles: held && hand.faces(held) }, "stale");
    held?.classList.remove("gone");
    return answer?.warning;
  };
  try {
    const givesUpWin = ["discard", "pass"].includes(action.type) && open.some(({ type }) => type === "win");
    if (givesUpWin && !(await confirmed(t("You can win now"), t("Give up this win and play on?"), t("Play on"))))
      return;
    const warning = await post(!givesUpWin);
    if (!warning) return;
    const title = t("Think again: {move}", { move: warning.name });
    if (await confirmed(title, warning.text, t("Play it anyway"), planSheet(warning.plans))) await post(false);
  } finally {
    sending = false;
  }
}
