/** The record's notes, each shown at its event with its highlights and variations. */
import { el, fill, find, icon, pageData } from "../../../ui/static/dom.js";
import { markTerms } from "../../../ui/static/terms.js";
import { t } from "../../../ui/static/words.js";
import { editNote } from "./note_form.js";
import { decorate, game, lastStep, linkTo, markSteps, nearestTold, onChange, place } from "./replay.js";
import { onKey } from "./transport.js";

/** @import { ShownNote } from "openapi" */

/** @type {ShownNote[]} */
let notes = pageData("notes");

/**
 * The notes to show at a step. One on a pass hidden from the watcher goes with the event before it.
 * @param {number} step
 */
export const notesAt = (step) => notes.filter(({ event }) => nearestTold(Math.min(event, lastStep), -1) === step);

/**
 * A link to a variation, or for null to the game itself, watched in the same way.
 * @param {number} step
 * @param {string | null} variation
 */
function variationLink(step, variation) {
  const url = new URL(linkTo(step), location.href);
  url.searchParams.delete("variation");
  if (variation) url.searchParams.set("variation", variation);
  if (document.body.matches(".presenting")) url.searchParams.set("present", "1");
  return url.pathname + url.search;
}

export function setUpNotes() {
  const body = el("div", { class: "note-body stack tight", tabindex: 0 });
  const fold = el("button", {
    class: "button quiet square",
    type: "button",
    onclick: () => setFolded(!box.matches(".folded")),
  });
  const edit = el(
    "button",
    {
      class: "button quiet square",
      type: "button",
      "data-edit": true,
      "aria-label": t("Edit the note"),
      onclick: write,
    },
    icon("edit"),
  );
  const box = el(
    "aside",
    { class: "note", "aria-label": t("Note") },
    body,
    el("div", { class: "note-tools" }, fold, game.editable && edit),
  );
  find(".viewer-dock").append(box);
  let drawnAt = "";

  /** @param {boolean} folded */
  function setFolded(folded) {
    box.classList.toggle("folded", folded);
    fold.setAttribute("aria-label", folded ? t("Show the note") : t("Fold the note away"));
    fill(fold, icon(folded ? "note" : "close"));
  }

  function draw() {
    const here = notesAt(place.step);
    box.hidden = !here.some(({ text, variations }) => text || variations.length);
    fill(body, here.flatMap(noteParts));
    const highlights = here.flatMap((note) => note.highlights);
    decorate("notes", highlights.length ? { highlights } : null);
  }

  function markAll() {
    const label = (/** @type {ShownNote} */ note) => (note.variations.length ? t("Variation") : t("Note"));
    markSteps(
      "notes",
      Object.fromEntries(notes.map((note) => [Math.min(note.event, lastStep), { label: label(note), tone: "info" }])),
    );
  }

  function write() {
    editNote(
      notes.find(({ event }) => event === place.step),
      (saved) => {
        notes = saved;
        setFolded(false);
        markAll();
        draw();
        find(".viewer-board").scrollIntoView({ block: "nearest" });
      },
    );
  }

  setFolded(false);
  markAll();
  onChange(() => {
    if (drawnAt !== linkTo()) draw();
    drawnAt = linkTo();
  });
  if (game.editable) {
    find("#write-note").addEventListener("click", write);
    onKey("n", write);
  }
  const back = document.querySelector("a[data-keeps-place]");
  back?.addEventListener("click", () => back.setAttribute("href", variationLink(game.fork?.event ?? 0, null)));
}

/** @param {ShownNote} note */
function noteParts({ event, html, variations }) {
  const prose = el("div", { class: "prose" });
  // The server has sanitised it.
  prose.innerHTML = html;
  markTerms(prose);
  const links = variations.map(({ id, title }, at) => {
    const onclick = () => link.setAttribute("href", variationLink(event + 1, id));
    const link = el(
      "a",
      { class: "button", href: variationLink(event + 1, id), onclick },
      icon("branch"),
      title || t("Variation {n}", { n: at + 1 }),
    );
    return link;
  });
  return [html ? prose : null, links.length ? el("div", { class: "row" }, links) : null];
}
