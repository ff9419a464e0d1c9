/** Writing the note of the event that is shown. */
import { ApiError, api } from "../../../ui/static/api.js";
import { card } from "../../../ui/static/cards.js";
import { el } from "../../../ui/static/dom.js";
import { attempt, openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { boardNow, game, place, timeline } from "./replay.js";

/** @import { NoteChange, NoteContent, NoteHighlight, ShownNote } from "openapi" */

/**
 * @param {ShownNote | undefined} note
 * @param {(notes: ShownNote[]) => void} saved
 */
export function editNote(note, saved) {
  const event = place.step;
  const draftKey = `/records/${game.id}/notes/${event}${game.variation ? `?variation=${game.variation}` : ""}`;
  const most = document.getElementById("write-note")?.dataset.most;
  const text = el("textarea", { maxlength: most, autofocus: true, oninput: () => keepDraft(draftKey, text.value) });
  text.value = savedDraft(draftKey) ?? note?.text ?? "";
  const ask = el("input", { type: "checkbox", checked: note?.ask });
  const highlights = [...(note?.highlights ?? [])];
  const conflict = el("p", { class: "notice warn small", role: "alert", hidden: true });
  /** @type {string | null} */
  let was = note?.text ?? "";

  /** @param {NoteChange} body */
  const put = (body) =>
    api("PUT /records/{game_id}/notes/{event}", {
      game_id: game.id,
      event,
      query: { variation: game.variation },
      body,
    });

  /**
   * Send what was changed in this dialog, so that what another tab has changed meanwhile stays.
   * @param {NoteChange} change
   * @param {string} insist What to say if the text was changed there too.
   */
  async function send(change, insist) {
    try {
      return await put({ ...change, was, marks_were: { highlights: note?.highlights, ask: note?.ask } });
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
      conflict.replaceChildren(el("p", {}, error.message), el("b", {}, insist));
      conflict.hidden = false;
      conflict.scrollIntoView({ block: "nearest" });
      was = null;
      return undefined;
    }
  }

  /**
   * @param {HTMLElement} button
   * @param {NoteChange} change
   * @param {string} insist
   */
  async function save(button, change, insist) {
    const answer = await attempt(button, () => send(change, insist));
    if (!answer) return;
    keepDraft(draftKey, null);
    dialog.close();
    saved(answer.notes);
    const { replaced } = answer;
    const emptied = replaced.text && !answer.notes.find((each) => each.event === event)?.text;
    if (button === remove || emptied) offerUndo(replaced);
  }

  /** @param {NoteContent} deleted */
  function offerUndo(deleted) {
    const run = async () => {
      const answer = await attempt(null, () => put({ ...deleted, was: "", marks_were: {} }));
      if (answer) saved(answer.notes);
      else offerUndo(deleted);
    };
    toast(t("The note is deleted."), { action: { label: t("Undo"), run } });
  }

  const keep = el("button", { class: "button primary", type: "button" }, t("Save"));
  const remove = el("button", { class: "button danger", type: "button" }, t("Delete the note"));
  keep.addEventListener("click", () =>
    save(keep, { text: text.value, highlights, ask: ask.checked }, t("Save again to replace it with yours.")),
  );
  remove.addEventListener("click", () => save(remove, {}, t("Delete again to delete that too.")));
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
      highlightPickers(highlights),
      el("label", { class: "check" }, ask, t("In a presentation, stop here and ask the room")),
      conflict,
      el("div", { class: "row end" }, note && remove, keep),
    ),
  );
}

/**
 * For each seat, a toggle button for each of its faces that is in sight.
 * @param {NoteHighlight[]} highlights Changed as they are pressed.
 */
function highlightPickers(highlights) {
  const { seats, names } = boardNow();
  const nearFirst = seats.map((_, turns) => (place.seat + turns) % seats.length);
  return nearFirst.map((seat) => {
    const { piles, melds, discards } = seats[seat];
    const faces = new Set([...(piles ?? []).flat(), ...melds.flatMap(({ cards }) => cards), ...discards]);
    const toggles = [...faces].flatMap((face) => (face ? cardToggle(face, seat, highlights) : []));
    const summary = el(
      "summary",
      { class: "small" },
      seat === timeline.you ? t("Highlight your cards") : t("Highlight cards of {name}", { name: names[seat] }),
    );
    return toggles.length
      ? el(
          "details",
          { open: seat === place.seat },
          summary,
          el("div", { class: "cards tips", "data-repeats": true }, toggles),
        )
      : null;
  });
}

/**
 * @param {string} face
 * @param {number} seat
 * @param {NoteHighlight[]} highlights
 */
function cardToggle(face, seat, highlights) {
  const button = card(face, { button: true });
  const at = () => highlights.findIndex((each) => each.card === face && (each.seat ?? seat) === seat);
  const show = () => button.setAttribute("aria-pressed", String(at() >= 0));
  button.addEventListener("click", () => {
    if (at() < 0) highlights.push({ card: face, seat });
    else highlights.splice(at(), 1);
    show();
  });
  show();
  return button;
}

/**
 * A note's unsaved text, which outlives a closed dialog or tab where the browser allows storage.
 * @param {string} draftKey
 */
function savedDraft(draftKey) {
  try {
    return localStorage.getItem(draftKey);
  } catch {
    return null;
  }
}

/**
 * @param {string} draftKey
 * @param {string | null} text
 */
function keepDraft(draftKey, text) {
  try {
    if (text === null) localStorage.removeItem(draftKey);
    else localStorage.setItem(draftKey, text);
  } catch {
    // Without storage the dialog still holds the text.
  }
}
