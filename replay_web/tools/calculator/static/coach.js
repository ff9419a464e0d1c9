/** "I threw this": the coach's verdict on one position, as a review gives it. */
import { GRADE_NAMES } from "../../../games/review/static/formatting.js";
import { candidateTable, figuresFold, verdictNotice } from "../../../games/review/static/ranking.js";
import { api } from "../../../ui/static/api.js";
import { card } from "../../../ui/static/cards.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { keypad } from "../../../ui/static/keypad.js";
import { measure } from "../../../ui/static/measure.js";
import { pictureButton } from "../../../ui/static/pictures.js";
import { planSheet } from "../../../ui/static/plans.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { sharedLink } from "./address.js";
import { asker, errorNotice, numberIn, reveal } from "./asking.js";
import { verdictPicture } from "./pictures.js";

/** @import { EnteredHand, JudgedPosition, PositionQuestion } from "openapi" */
/** @typedef {{text: string, bad?: boolean}} Line */

const FULL_HAND = 26;

/** @param {EnteredHand | null} hand */
const hasDui = (hand) => Boolean(hand?.melds.some((meld) => meld.kind === "dui"));

/**
 * @param {HTMLInputElement} wallField
 * @param {() => void} onchange Hears that another question is asked.
 * @param {(line: Line | null) => void} onverdict Hears the verdict in a line, or the error.
 * @param {Parameters<typeof pictureButton>[0]} handPictures Those that are offered after the verdict's.
 */
export function coachPanel(wallField, onchange, onverdict, handPictures) {
  const [panel, place, threwButton, bestButton] = ["#coach", "#coach .judged", "#threw", "#best"].map((id) => find(id));
  const afterDui = find("#after-dui", HTMLInputElement);
  const thinking = t("The coach is thinking…");
  const judging = asker(place, thinking, () => onverdict({ text: thinking }));
  let threw = "";
  let wantsBest = false;
  /** @type {EnteredHand | null} */
  let entry = null;
  /** @type {readonly string[]} */
  let onTable = [];

  /** @param {string} face @param {boolean} best */
  function choose(face, best) {
    [threw, wantsBest] = [face, best];
    drawButtons();
    onchange();
  }

  function drawButtons() {
    const face =
      threw && entry && threw in entry.left && el("span", { "aria-hidden": "true" }, card(threw, { class: "tip" }));
    fill(threwButton, threw ? t("I threw {card}", { card: threw }) : t("I threw…"), face);
    threwButton.classList.toggle("primary", !threw && !wantsBest);
    find("label.check", HTMLElement, panel).hidden = !hasDui(entry);
    bestButton.hidden = entry?.size !== FULL_HAND;
    bestButton.setAttribute("aria-pressed", String(wantsBest));
  }

  function pickCard() {
    if (!entry) return;
    const left = { ...entry.left };
    for (const face of onTable) left[face] = Math.max(left[face] - 1, 0);
    /** @param {string} face */
    const pick = (face) => {
      dialog.close();
      choose(face, false);
    };
    const keys = keypad(pick);
    // One tap closes these keys, and a second would land on the page.
    keys.element.removeAttribute("data-repeats");
    const isFull = entry.size === FULL_HAND;
    const { cards } = entry;
    const held = Object.fromEntries(
      Object.keys(left).map((face) => [face, cards.filter((own) => own === face).length]),
    );
    if (isFull) keys.allow(cards, held);
    else
      keys.allow(
        Object.keys(left).filter((face) => left[face]),
        left,
      );
    if (isFull) for (const count of keys.element.querySelectorAll("small")) count.title = t("In hand");
    const note = isFull
      ? t("Choose one of your 26 cards.")
      : t("You have 25 cards, so it is added to them as the 26th.");
    const dialog = openDialog(
      t("Which card did you throw?"),
      el("p", { class: "muted small" }, note),
      measure(el("div", { class: "hand-input" }, keys.element)),
      threw && el("button", { class: "button", type: "button", onclick: () => pick("") }, t("I have not thrown yet")),
    );
    dialog.classList.add("roomy");
  }

  /** @param {string} message */
  function fail(message) {
    onverdict({ text: message, bad: true });
    reveal(panel, place);
    // The field that is being typed in matters more, if both do not fit.
    if (document.activeElement === wallField) wallField.scrollIntoView({ block: "nearest" });
  }

  /** @param {JudgedPosition} found @param {PositionQuestion} body */
  function draw(found, body) {
    const { name } = found.candidates[found.judged];
    const decision = { candidates: found.candidates, played: body.threw ? found.judged : null };
    const onclick = () => openDialog(t("Share this position"), shareBox(sharedLink()));
    const share = el("button", { class: "button", type: "button", onclick }, icon("share"), t("Share this position"));
    fill(
      place,
      verdictNotice(name, found),
      planSheet(found.plans),
      el("p", { class: "assumed muted small" }, found.assumed),
      figuresFold(candidateTable(decision, (rank) => api("POST /hands/judge", { body: { ...body, rank } }))),
      el(
        "div",
        { class: "row" },
        pictureButton(() => [verdictPicture(body), ...handPictures()]),
        share,
      ),
    );
    onverdict({ text: `${name} · ${GRADE_NAMES[found.grade]}` });
    if ([threwButton, bestButton].some((button) => button === document.activeElement))
      place.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  threwButton.addEventListener("click", pickCard);
  bestButton.addEventListener("click", () => choose("", !wantsBest));
  afterDui.addEventListener("change", onchange);
  return {
    place,
    entered: () => ({ threw, coach: wantsBest && "1", after_dui: afterDui.checked && "1" }),
    /** Whether the turn began by claiming a 对. That is forgotten once the hand has none. @param {EnteredHand} hand */
    isAfterDui: (hand) => (afterDui.checked &&= hasDui(hand)),
    /** @param {URLSearchParams} values */
    write(values) {
      threw = values.get("threw") ?? "";
      wantsBest = !threw && values.has("coach");
      afterDui.checked = values.has("after_dui");
    },
    /** @param {readonly string[]} cards */
    setOnTable: (cards) => (onTable = cards),
    /**
     * Show the panel, or hide it, without any verdict.
     * @param {EnteredHand | null} hand
     */
    offer(hand) {
      entry = hand;
      panel.hidden = !hand;
      drawButtons();
      judging.drop();
      onverdict(null);
    },
    /** Judge the position, if the coach is asked. @param {PositionQuestion} position */
    judge(position) {
      const wall = numberIn(wallField);
      if (Number.isNaN(wall)) {
        const fault = t("Write the cards left as a whole number.");
        judging.drop(errorNotice(fault));
        return fail(fault);
      }
      if (!entry || entry.size < FULL_HAND - 1 || !(threw || (wantsBest && entry.size === FULL_HAND))) return;
      const body = { ...position, threw, wall };
      judging.ask(
        () => api("POST /hands/judge", { body }),
        (found) => draw(found, body),
        fail,
      );
    },
  };
}
