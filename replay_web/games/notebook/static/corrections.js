/** The dialogs that correct a line or a dealt hand. */
import { el, fill, icon } from "../../../ui/static/dom.js";
import { handInput } from "../../../ui/static/hand_input.js";
import { keypad } from "../../../ui/static/keypad.js";
import { measure } from "../../../ui/static/measure.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { CALLS, isWin } from "./calls.js";

/** @import { Line, NotebookHand, NotebookState } from "openapi" */
/** @import { Edit } from "./outbox.js" */

/** A winner's loose cards and face-down melds. */
const MOST_TURNED_UP = 42;

/** @type {(title: string, ...content: import("../../../ui/static/dom.js").Child[]) => HTMLDialogElement} */
function roomyDialog(title, ...content) {
  const dialog = openDialog(title, ...content);
  dialog.classList.add("roomy", "correction");
  return dialog;
}

/**
 * The hand input, and its cards once every tap has been read: null if it shows an error instead.
 * @param {NotebookState} state @param {string[]} cards @param {{most: number, sort: boolean}} options
 */
function cardsInput({ rules }, cards, options) {
  /** @type {string[] | null} */
  let entered = cards;
  /** @param {import("openapi").EnteredHand} read */
  const onchange = (read) => {
    const faceDown = read.melds.filter(({ kind }) => kind === "tong" || kind === "fan");
    entered = [...faceDown.flatMap((meld) => meld.cards), ...read.cards];
  };
  const heard = { onchange, onrefuse: onchange, onerror: () => (entered = null) };
  const input = handInput({ ...options, ...heard, hand: cards.join(" "), melds: false, rules });
  return { element: input.element, read: () => input.setRules(rules).then(() => entered) };
}

/** @param {NotebookState} state @param {NotebookHand} hand @param {(edit: Edit) => void} make */
export function correctHand(state, { seat, cards, fault }, make) {
  const most = Math.max(cards.length, state.board.dealer === seat ? 26 : 25);
  const input = cardsInput(state, cards, { most, sort: true });
  const onclick = async () => {
    const entered = await input.read();
    if (!entered || !dialog.open) return;
    make({ do: "hand", seat, cards: entered });
    dialog.close();
  };
  const dialog = roomyDialog(
    t("{name}'s dealt hand", { name: state.board.names[seat] }),
    fault && el("p", { class: "notice bad small" }, fault),
    input.element,
    el("button", { class: "button primary stays", type: "button", onclick }, t("Save")),
  );
}

/** @param {NotebookState} state @param {number} at @param {(edit: Edit) => void} make */
export function correctLine(state, at, make) {
  const line = state.lines[at];
  /** @param {Edit} edit */
  const done = (edit) => {
    make(edit);
    dialog.close();
  };
  const insert = () => {
    const blank = { kind: line.due_kind, seat: line.due_seat };
    const form = lineForm(state, blank, 0, (added) => {
      make({ do: "insert", before: line.id, line: added });
      inserting.close();
    });
    dialog.close();
    const inserting = roomyDialog(t("Insert before line {n}", { n: at + 1 }), form);
  };
  /** @type {(symbol: string, label: string, onclick: () => void) => HTMLElement} */
  const tool = (symbol, label, onclick) =>
    el("button", { class: "button grow", type: "button", onclick }, icon(symbol), label);
  const outOfTurn = line.fault && !(line.kind in CALLS) && line.due_seat !== null;
  const dialog = roomyDialog(
    t("Line {n}: {line}", { n: at + 1, line: line.text }),
    line.fault && el("p", { class: "notice bad small" }, line.fault),
    outOfTurn &&
      (line.due_seat !== line.seat || line.due_kind !== line.kind) &&
      tool("redo", t("Put the cards from here on in turn order"), () => done({ do: "reseat", id: line.id })),
    el(
      "div",
      { class: "row" },
      tool("plus", t("Insert before"), insert),
      tool("trash", t("Delete it"), () => done({ do: "delete", id: line.id })),
    ),
    lineForm(state, line, line.to_turn_up, (changed) => done({ do: "change", line: { ...changed, id: line.id } })),
  );
}

/** @param {Line} win */
const huField = ({ hu }) => el("input", { type: "number", inputmode: "numeric", min: "0", max: "999", value: hu });

/** Ask only for a win's 胡. @param {NotebookState["lines"][number]} win @param {(edit: Edit) => void} make */
export function askHu({ id, kind, seat, cards, hu, text, to_turn_up }, make) {
  const input = huField({ kind, hu });
  const label =
    cards.length < to_turn_up
      ? t("胡 as the table counted them. Without the hand they are taken on trust.")
      : t("胡 as the table counted them (optional)");
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    make({ do: "change", line: { id, kind, seat, cards, hu: input.value ? Number(input.value) : null } });
    dialog.close();
  };
  const field = el("label", { class: "field" }, el("span", {}, label), input);
  const save = el("button", { class: "button primary" }, t("Save"));
  const dialog = openDialog(text, el("form", { class: "stack", onsubmit }, field, save));
  input.focus();
}

/**
 * One choice among a few.
 * @template {string | number} Value
 * @param {string} label @param {[Value, string][]} options @param {Value | null} chosen @param {(value: Value) => void} onchange
 */
function choice(label, options, chosen, onchange) {
  const radios = options.map(([value, words]) => {
    const radio = { type: "radio", name: label, checked: value === chosen, onchange: () => onchange(value) };
    return el("label", {}, el("input", radio), el("span", {}, words));
  });
  return el("div", { class: "segments", role: "radiogroup", "aria-label": label }, radios);
}

/**
 * @param {NotebookState} state
 * @param {Line} line What is filled in at first.
 * @param {number} toTurnUp How many cards its winner has to show.
 * @param {(line: Line) => void} save
 */
function lineForm(state, line, toTurnUp, save) {
  let { kind, seat = null } = line;
  const details = el("div", { class: "stack tight" });
  /** @type {(onclick: () => void) => HTMLElement} */
  const saveButton = (onclick) => el("button", { class: "button primary grow", type: "button", onclick }, t("Save"));

  function cardKeys() {
    /** @param {string} card */
    const choose = (card) => save({ kind, seat, cards: [card] });
    const keys = keypad(choose);
    keys.allow(Object.keys(state.unseen), state.unseen);
    // A double tap would land on the page's own keys.
    keys.element.removeAttribute("data-repeats");
    const unseen = el("button", { class: "button grow", type: "button", onclick: () => choose("?") }, t("Not seen"));
    const kept = !(line.kind in CALLS) && line.cards?.[0];
    return [
      measure(el("div", { class: "hand-input line-card" }, keys.element)),
      el("div", { class: "row" }, kind === "draw" && unseen, kept && saveButton(() => choose(kept))),
    ];
  }

  function winFields() {
    const cards = isWin(line.kind) ? (line.cards ?? []) : [];
    const most = Math.min(MOST_TURNED_UP, Math.max(toTurnUp, cards.length));
    const hand = most > 0 && cardsInput(state, cards, { most, sort: false });
    const hu = huField(line);
    const onsave = async () => {
      const entered = hand ? await hand.read() : cards;
      if (entered && hu.reportValidity()) save({ kind, seat, hu: hu.value ? Number(hu.value) : null, cards: entered });
    };
    const label = hand ? t("胡 as the table counted them. Without the hand they are taken on trust.") : null;
    return [
      el("label", { class: "field" }, el("span", {}, label ?? t("胡 as the table counted them (optional)")), hu),
      hand && hand.element,
      el("div", { class: "row stays" }, saveButton(onsave)),
    ];
  }

  function drawDetails() {
    if (!(kind in CALLS)) return fill(details, cardKeys());
    if (isWin(kind)) return fill(details, winFields());
    const asksAgain = kind === line.kind && Boolean(line.cards?.length);
    fill(
      details,
      asksAgain && el("p", { class: "muted small" }, t("After saving, you are asked for its cards again.")),
      saveButton(() => save({ kind, seat })),
    );
  }

  const kinds = /** @type {[Line["kind"], string][]} */ (
    Object.entries({ draw: t("Draws"), discard: t("Throws"), ...CALLS })
  );
  const whose = choice(t("Whose line"), [...state.board.names.entries()], seat, (chosen) => (seat = chosen));
  const what = choice(t("What happened"), kinds, kind, (chosen) => {
    kind = chosen;
    drawDetails();
  });
  what.classList.add("line-kinds");
  drawDetails();
  return el("div", { class: "stack tight" }, whose, what, details);
}
