/** Writing the note of the event that is shown. */
import { ApiError, oldApi } from "../../../ui/static/api.js";
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { boardNow, game, place } from "./replay.js";

/** @typedef {import("../../../ui/static/board.js").Highlight} Highlight */

/**
 * @param {import("./notes.js").Note | undefined} note
 * @param {(notes: import("./notes.js").Note[]) => void} saved
 */
export function editNote(note, saved) {
  const path = `/records/${game.id}/notes/${place.step}${game.variation ? `?variation=${game.variation}` : ""}`;
  const most = document.getElementById("write-note")?.dataset.most;
  const text = el("textarea", { maxlength: most, autofocus: true, oninput: () => keepDraft(path, text.value) });
  text.value = draft(path) ?? note?.text ?? "";
  const ask = el("input", { type: "checkbox", checked: note?.ask });
  const lit = [...(note?.highlights ?? [])];
  const conflict = el("p", { class: "notice warn small", role: "alert", hidden: true });
  /** @type {string | null} */
  let was = note?.text ?? "";

  /** @param {object} words */
  async function put(words) {
    try {
      return await oldApi("PUT", path, { ...words, was });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
      conflict.replaceChildren(el("p", {}, error.message), el("b", {}, t("Save again to replace it with yours.")));
      conflict.hidden = false;
      was = null;
      return undefined;
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {object} words
   */
  async function save(button, words) {
    const answer = await attempt(button, () => put(words));
    if (!answer) return;
    keepDraft(path, null);
    dialog.close();
    saved(answer.notes);
  }

  const keep = el("button", { class: "button primary", type: "button" }, t("Save"));
  const remove = el("button", { class: "button danger", type: "button" }, t("Delete the note"));
  keep.addEventListener("click", () => save(keep, { text: text.value, highlights: lit, ask: ask.checked }));
  remove.addEventListener("click", () => save(remove, {}));
  text.addEventListener(
    "keydown",
    ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && keep.click(),
  );
  const help = t("Markdown works here, and [[上大人]] draws the cards.");
  const dialog = openDialog(
    t("Note on event {n}", { n: place.step }),
    el(
      "div",
      { class: "note-form stack tight" },
      el(
        "label",
        { class: "field" },
        el("span", {}, boardNow().text),
        text,
        el("span", { class: "muted small" }, help),
      ),
      highlightPickers(lit),
      el("label", { class: "check" }, ask, t("In a presentation, stop here and ask the room")),
      conflict,
      el("div", { class: "row end" }, note && remove, keep),
    ),
  );
}

/**
 * For each seat, the faces that are in sight, as switches.
 * @param {Highlight[]} lit Changed as they are pressed.
 */
function highlightPickers(lit) {
  const { seats, names } = boardNow();
  const nearFirst = seats.map((_, turns) => (place.seat + turns) % seats.length);
  return nearFirst.map((seat) => {
    const { piles, melds, discards } = seats[seat];
    const faces = new Set([...(piles ?? []).flat(), ...melds.flatMap(({ cards }) => cards), ...discards]);
    const switches = [...faces].flatMap((face) => (face ? cardSwitch(face, seat, lit) : []));
    const summary = el("summary", { class: "small" }, t("Highlight cards of {name}", { name: names[seat] }));
    return switches.length
      ? el("details", { open: seat === place.seat }, summary, el("div", { class: "cards tips" }, switches))
      : null;
  });
}

/**
 * @param {string} face
 * @param {number} seat
 * @param {Highlight[]} lit
 */
function cardSwitch(face, seat, lit) {
  const button = card(face, { button: true });
  const at = () => lit.findIndex((each) => each.card === face && (each.seat ?? seat) === seat);
  const show = () => button.setAttribute("aria-pressed", String(at() >= 0));
  button.addEventListener("click", () => {
    if (at() < 0) lit.push({ card: face, seat });
    else lit.splice(at(), 1);
    show();
  });
  show();
  return button;
}

/** @param {string} path Unsaved words outlive a closed dialog or tab, where the browser allows it. */
function draft(path) {
  try {
    return localStorage.getItem(path);
  } catch {
    return null;
  }
}

/**
 * @param {string} path
 * @param {string | null} text
 */
function keepDraft(path, text) {
  try {
    if (text === null) localStorage.removeItem(path);
    else localStorage.setItem(path, text);
  } catch {
    // Without storage the dialog still holds the words.
  }
}
