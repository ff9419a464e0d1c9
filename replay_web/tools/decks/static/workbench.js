/** One deck's page: its 28 faces, and the photos that are waiting to be cut. */
import { api } from "../../../ui/static/api.js";
import { el, find, icon, pageData } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { askText, attempt, confirmed, openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { photoCutter } from "./cutter.js";

/** @import { DeckFaces, UploadedPhoto, Workbench } from "openapi" */

/** @type {Workbench} */
const deck = pageData("deck-data");
const deck_id = deck.id;
const input = find("#photos", HTMLInputElement);
/** @type {File[]} */
const queue = [];
/** How many photos have been taken from the queue since it was last empty. */
let begun = 0;

const startCutting = photoCutter(deck.id, {
  async keep(face, cut, before) {
    const warning = t("The deck already has a photo of {face}.", { face });
    const taken = face !== before && deck.state.faces.includes(face);
    if (taken && !(await confirmed(t("Replace the photo"), warning, t("Replace the photo")))) return false;
    showFaces(await api("PUT /decks/{deck_id}/faces/{face}", { deck_id, face, body: cut }), face);
    if (before && before !== face) await remove(before);
    return true;
  },
  async done(photo) {
    await api("DELETE /decks/{deck_id}/photos/{photo_id}", { deck_id, photo_id: photo.id });
    showCutter(null);
    find("#add").focus();
    await nextPhoto();
  },
});

/**
 * @param {DeckFaces} state
 * @param {string} [changed]
 */
function showFaces(state, changed) {
  deck.state = state;
  find("#count").textContent = t("{n} of 28 faces photographed", { n: state.faces.length });
  for (const button of document.querySelectorAll("[data-name]")) {
    button.classList.toggle("present", state.faces.includes(button.getAttribute("data-name") ?? ""));
  }
  if (changed) find(`#faces [data-name="${changed}"] img`, HTMLImageElement).src = `${state.url}/${changed}-160.webp`;
}

/** @param {string} face */
async function remove(face) {
  showFaces(await api("DELETE /decks/{deck_id}/faces/{face}", { deck_id, face }), face);
}

/** @param {UploadedPhoto | null} photo */
function showCutter(photo) {
  find("#overview").hidden = Boolean(photo);
  find("#cutter").hidden = !photo;
  if (photo) startCutting(photo);
}

/** One that is refused is reported, and the rest go on. */
async function nextPhoto() {
  for (let file = queue.shift(); file; file = queue.shift()) {
    begun += 1;
    if (file.size > deck.bytes) {
      toast(t("{name} is over the limit of {most} MB.", { name: file.name, most: deck.bytes / 2 ** 20 }), {
        bad: true,
      });
      continue;
    }
    const doing = t("Looking for cards in photo {n} of {total}…", { n: begun, total: begun + queue.length });
    const photo = await attempt(
      find("#add"),
      () => api("POST /decks/{deck_id}/photos", { deck_id, body: file }),
      doing,
    );
    if (photo) return showCutter(photo);
  }
  begun = 0;
  return undefined;
}

/** @param {string} face */
function lookAt(face) {
  const present = deck.state.faces.includes(face);
  const retake = () => {
    dialog.close();
    input.click();
  };
  const drop = () => attempt(null, () => remove(face).then(() => dialog.close()));
  const picture = el("img", { src: `${deck.state.url}/${face}-400.webp`, alt: face });
  const dialog = openDialog(
    face,
    el("div", { class: "felt close-up" }, el("span", { class: "card" }, picture)),
    el(
      "div",
      { class: "row end" },
      present && el("button", { class: "button danger", onclick: drop }, t("Go back to the drawing")),
      el("button", { class: "button primary", onclick: retake }, icon("camera"), t("Add photos")),
    ),
  );
}

find("#add").addEventListener("click", () => find("#add").hasAttribute("aria-busy") || input.click());
input.addEventListener("change", () => {
  queue.push(...(input.files ?? []));
  input.value = "";
  if (!find("#add").hasAttribute("aria-busy")) nextPhoto();
});

for (const button of find("#faces").children) {
  button.addEventListener("click", () => lookAt(button.getAttribute("data-name") ?? ""));
}

find("#rename").addEventListener("click", async () => {
  const name = await askText(t("Name of the deck"), deck.name, deck.longest);
  if (name?.trim()) attempt(null, () => api("PATCH /decks/{deck_id}", { deck_id, body: { name } }).then(reloadPage));
});

find("#delete").addEventListener("click", async () => {
  const warning = t("Its photos are deleted for good, and everyone who uses it goes back to our drawing.");
  if (!(await confirmed(t("Delete the deck"), warning, t("Delete the deck")))) return;
  const shelf = location.pathname.replace(/\/[^/]*$/, "");
  attempt(null, () => api("DELETE /decks/{deck_id}", { deck_id }).then(() => goTo(shelf)));
});

showFaces(deck.state);
showCutter(deck.photo);
