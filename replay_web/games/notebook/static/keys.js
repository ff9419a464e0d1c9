/** The prompt and the keys. Nothing here moves, and any key can be tapped before the last one has been answered. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { keypad } from "../../../ui/static/keypad.js";
import { measure } from "../../../ui/static/measure.js";
import { plural, t } from "../../../ui/static/words.js";
import { CALLS, whoQuestion } from "./calls.js";
import { inWords } from "./kept.js";

/** @import { NotebookState, TapCall } from "openapi" */
/** @import { Edit } from "./outbox.js" */

const UNSEEN = "?";
/** A call is never made twice running so quickly, as a card may be. */
const DOUBLE_TAP_MS = 400;

/**
 * @param {(edit: Edit, possible: boolean) => void} ontap
 *   `possible` is false only if the key is known to be off: while an answer is on its way, any key may be right.
 */
export function createKeys(ontap) {
  /** @type {NotebookState} */
  let state;
  let inStep = true;
  let lastCall = { kind: "", at: -Infinity };
  /** @type {{kind: string, seats: number[]} | null} A call that has just been tapped, and who could have made it. */
  let justCalled = null;

  /** @param {string} card */
  const tapCard = (card) => ontap({ do: "card", card }, !inStep || state.cards.includes(card));
  const cards = keypad(() => {});
  cards.element.addEventListener("click", ({ target }) => {
    const face = target instanceof Element && target.closest("button")?.querySelector("[data-face]");
    if (face) tapCard(face.getAttribute("data-face") ?? "");
  });

  /** @param {TapCall["kind"]} kind @param {number} at */
  function tapCall(kind, at) {
    if (kind === lastCall.kind && at - lastCall.at < DOUBLE_TAP_MS) return;
    const seats = (inStep && state.calls[kind]) || state.board.names.map((_, seat) => seat);
    justCalled = { kind, seats: kind === "exhausted" ? [] : seats };
    ontap({ do: "call", kind }, !inStep || kind in state.calls);
    lastCall = { kind, at };
  }

  const kinds = /** @type {TapCall["kind"][]} */ (Object.keys(CALLS));
  const calls = kinds.map((kind) => {
    const onclick = (/** @type {Event} */ event) => tapCall(kind, event.timeStamp);
    return el("button", { type: "button", "data-call": kind, onclick }, CALLS[kind]);
  });
  const unseen = el("button", { type: "button", class: "unseen", onclick: () => tapCard(UNSEEN) }, t("Not seen"));
  const question = el("b", { id: "prompt" });
  const last = el("span", { class: "last small" });
  const asked = el("div", { class: "asked", role: "status" }, question, last);
  const seats = el("div", { class: "who-called", role: "group" });
  const undo = el(
    "button",
    { class: "button", type: "button", id: "undo", onclick: () => ontap({ do: "undo" }, true) },
    icon("undo"),
    t("Undo"),
  );
  const element = el(
    "div",
    { class: "notebook-keys" },
    el("div", { class: "prompt-row" }, asked, seats, undo),
    el("div", { class: "calls", role: "group", "aria-label": t("Calls") }, calls, unseen),
    cards.element,
  );
  measure(element);

  /** @param {Edit[]} waiting */
  function whoIsAsked(waiting) {
    if (waiting.length) return waiting.at(-1)?.do === "call" && (justCalled?.seats.length ?? 0) > 1 ? justCalled : null;
    const line = state.lines.at(-1);
    if (!line || line.seat !== null || !(line.kind in CALLS) || line.kind === "exhausted") return null;
    return { kind: line.kind, seats: line.fault ? state.board.names.map((_, seat) => seat) : line.seats };
  }

  /** @param {Edit[]} waiting */
  function drawSeats(waiting) {
    const who = whoIsAsked(waiting);
    seats.hidden = !who;
    asked.classList.toggle("short", Boolean(who));
    if (!who) return;
    fill(question, whoQuestion(who.kind));
    // Buttons that were replaced under a finger would lose its tap.
    if (seats.dataset.names !== JSON.stringify(state.board.names)) {
      seats.dataset.names = JSON.stringify(state.board.names);
      fill(seats, state.board.names.map(seatButton));
    }
    [...seats.children].forEach((button, seat) => button.toggleAttribute("disabled", !who.seats.includes(seat)));
  }

  /** @param {string} name @param {number} seat */
  function seatButton(name, seat) {
    const onclick = () => ontap({ do: "seat", seat }, true);
    return el("button", { class: "button primary", type: "button", "data-seat": seat, onclick }, el("span", {}, name));
  }

  /**
   * @param {NotebookState} now
   * @param {Edit[]} waiting
   * @param {boolean} behind Whether they have waited so long that the prompt would mislead.
   */
  function draw(now, waiting, behind) {
    [state, inStep] = [now, !waiting.length];
    element.classList.toggle("behind", behind);
    element.dataset.waiting = String(waiting.length);
    cards.allow(behind ? Object.keys(now.unseen) : now.cards, now.unseen);
    kinds.forEach((kind, at) => calls[at].setAttribute("aria-disabled", String(!behind && !(kind in now.calls))));
    unseen.setAttribute("aria-disabled", String(!behind && !now.cards.includes(UNSEEN)));
    undo.disabled = inStep && !now.can_undo;
    const line = now.lines.at(-1);
    const lastCard = now.stage === "deal" ? now.hands.find((hand) => hand.seat === now.board.turn) : line;
    fill(question, behind ? plural("{n} tap kept. Carry on.", "{n} taps kept. Carry on.", waiting.length) : now.prompt);
    if (behind)
      fill(
        last,
        waiting
          .slice(-8)
          .map((edit) => inWords(edit, now.board.names))
          .join(" "),
      );
    else if (now.stage === "deal" || now.stage === "turn_up") fill(last, lastCard?.cards.slice(-10).join(" "));
    else fill(last, line ? t("Last: {line}", { line: line.text }) : t("Tap any 统 of 请统 first."));
    drawSeats(waiting);
  }

  return { element, draw };
}
