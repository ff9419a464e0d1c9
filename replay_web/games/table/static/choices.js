/** What the player may do now, and doing it. */
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { gloss } from "../../../ui/static/terms.js";
import { confirmed, openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, send } from "./connection.js";
import * as hand from "./hand.js";
import { CALLS } from "./places.js";

/** @typedef {import("./connection.js").Action} Action */

/** @type {Record<string, string>} */
const KEYS = { dui: "D", zhao: "Z", tong: "T", fan: "F", win: "W", pass: "P" };
const row = find(".choices");
const byTouch = matchMedia("(pointer: coarse)");

/** @type {Action[]} Those that are on the screen: none while the others' moves are played back. */
let open = [];
let version = -1;
let drawn = "";
let sending = false;
/** @type {HTMLDialogElement | undefined} */
let chooser;

/** @param {boolean} caughtUp */
export function drawChoices(caughtUp) {
  if (version !== game.version) chooser?.close();
  version = game.version;
  open = caughtUp ? game.actions : [];
  const focused = row.contains(document.activeElement);
  const wanted = el("div", {}, ...content(caughtUp));
  // Buttons that stay the same are left alone, or a press that had begun on one would be lost.
  const look = JSON.stringify([open, wanted.innerHTML]);
  if (look !== drawn) fill(row, [...wanted.children]);
  drawn = look;
  hand.element.classList.toggle(
    "to-throw",
    open.some((action) => action.type === "discard"),
  );
  row.dataset.version = open.length ? String(version) : "";
  if (focused && !row.contains(document.activeElement)) hand.focusNear(hand.piles.length, Infinity);
}
hand.news.addEventListener("picked", () => open.length && drawChoices(true));

/** @param {boolean} caughtUp */
function content(caughtUp) {
  if (game.seat === null) return [prompt(t("You are watching. Only what is public is shown."))];
  const { trustee, gone } = game.players[game.seat];
  if (gone)
    return [prompt(t("A bot has your seat.")), button(t("Take my seat back"), "gold", () => send("POST", "join", {}))];
  if (trustee)
    return [
      prompt(t("Autoplay (托管): a bot is playing for you.")),
      button(t("Take my seat back"), "gold", () => send("PATCH", "seat", { trustee: false })),
    ];
  if (!caughtUp || !open.length) return [];
  const calls = Object.keys(KEYS)
    .map((type) => open.filter((action) => action.type === type))
    .filter((same) => same.length)
    .map(call);
  if (game.phase === "qing_tong")
    return [
      prompt(
        calls.length > 1 ? t("Declare four of a kind (请统)?") : t("You have no four of a kind to declare (请统)."),
      ),
      calls,
    ];
  if (game.phase === "claim") return [calls];
  const held = hand.picked;
  if (held)
    return [
      calls,
      button(
        t("Discard {card}", { card: hand.faceOf(held) }),
        "gold",
        () => hand.picked && hand.throwCard(hand.picked),
      ),
    ];
  const how = byTouch.matches
    ? t("Your turn: tap a card twice, or flick it up.")
    : t("Your turn: right-click a card to discard it.");
  return [calls.length ? calls : prompt(how), calls.length > 0 && prompt(t("or discard a card"))];
}

/** @param {string} text */
const prompt = (text) => el("p", { class: "prompt" }, text);

/** @type {(label: string, kind: string, onclick: () => unknown) => HTMLElement} */
const button = (label, kind, onclick) => el("button", { class: `button ${kind}`, type: "button", onclick }, label);

/** @param {Action[]} same The actions of one kind, which differ in their cards. */
function call(same) {
  const [{ type, cards, hu }] = same;
  const onclick = () => (same.length > 1 ? choose(same) : act(same[0]));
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
    type === "win" && t("{hu} 胡", { hu: hu ?? 0 }),
    cards && (same.length > 1 ? "…" : cardRow(cards.slice(0, 1))),
  );
}

/** @param {Action[]} same */
function choose(same) {
  const options = same.map((action) => {
    const onclick = () => {
      chooser?.close();
      act(action);
    };
    return el("button", { class: "button option", type: "button", onclick }, cardRow(action.cards ?? []));
  });
  chooser = openDialog(
    t("{call} with which cards?", { call: CALLS[same[0].type] }),
    el("div", { class: "options" }, options),
  );
}

hand.news.addEventListener("thrown", (event) => {
  /** @type {HTMLElement} */
  const held = /** @type {CustomEvent} */ (event).detail;
  const action = open.find((each) => each.card === hand.faceOf(held));
  if (action) return void act(action, held);
  hand.pick(null);
  if (!sending) toast(open.length ? t("First answer with one of the buttons.") : t("It is not your turn to discard."));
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
    // If another tab or the clock was first, the table itself shows what happened.
    const answer = await send(
      "POST",
      "actions",
      { version: asked, action, warn, piles: held && hand.faces(held) },
      "stale",
    );
    held?.classList.remove("gone");
    return answer?.warning;
  };
  try {
    const forgoes = ["discard", "pass"].includes(action.type) && open.some(({ type }) => type === "win");
    if (forgoes && !(await confirmed(t("You can win now"), t("Give up this win and play on?"), t("Play on")))) return;
    const warning = await post(!forgoes);
    if (
      warning &&
      (await confirmed(t("Think again: {move}", { move: warning.name ?? "" }), warning.text, t("Play it anyway")))
    )
      await post(false);
  } finally {
    sending = false;
  }
}
