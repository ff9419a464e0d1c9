/** Going through a photo's cards: check the corners, then tap the name. */
import { find } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { cornerEditor } from "./corners.js";

/** @import { FaceCut, UploadedPhoto } from "openapi" */
/** @typedef {{corners: FaceCut["corners"], found: boolean, turned: boolean, name: string | null}} MarkedCard */

/**
 * @param {string} deckId
 * @param {{keep: (face: string, cut: FaceCut, before: string | null) => Promise<boolean>, done: (photo: UploadedPhoto) => Promise<void>}} on
 *   `before` is the name that this same card has so far. `keep` answers whether it was kept.
 * @returns {(photo: UploadedPhoto) => void} Starts on a photo.
 */
export function photoCutter(deckId, on) {
  const preview = find("#preview", HTMLImageElement);
  const names = find("#names");
  /** @type {UploadedPhoto} */
  let photo;
  /** @type {MarkedCard[]} */
  let cards = [];
  let at = 0;
  let whole = false;
  let waiting = 0;

  const showCorners = cornerEditor(find("#photo"), { moved: () => refresh(200), picked: go });
  /** @type {() => FaceCut} */
  const cut = () => ({ photo: photo.id, corners: cards[at].corners, turned: cards[at].turned });

  /** @param {number} index */
  function go(index) {
    at = index;
    whole = !cards[at].found;
    preview.removeAttribute("src");
    draw();
  }

  function draw() {
    showCorners(
      photo,
      cards.map((card) => card.corners),
      at,
      whole,
    );
    find("#which").textContent = t("Card {n} of {all}", { n: at + 1, all: cards.length });
    find("#earlier", HTMLButtonElement).disabled = at === 0;
    find("#later", HTMLButtonElement).disabled = at === cards.length - 1;
    find("#zoom").setAttribute("aria-pressed", String(whole));
    find("#turn").setAttribute("aria-pressed", String(cards[at].turned));
    for (const button of names.children) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-name") === cards[at].name));
    }
    refresh(0);
  }

  /** @param {number} delay */
  function refresh(delay) {
    clearTimeout(waiting);
    find("#hint").textContent = hint();
    const src = `/teach/decks/${deckId}/preview.webp?${new URLSearchParams({ cut: JSON.stringify(cut()) })}`;
    waiting = setTimeout(() => (preview.src = src), delay);
  }

  function hint() {
    if (cards[at].name)
      return t("Saved as {face}. After a change, tap its name again.", { face: cards[at].name ?? "" });
    if (cards[at].found) return t("If a ring is off its corner, drag it there. Then tap the card's name.");
    if (photo.outlines.length) return t("Drag the four rings to the card's corners. Then tap its name.");
    return t("No card was found. Drag the four rings to its corners, or try a darker background.");
  }

  function addCard() {
    cards.push({ corners: photo.spare.map((corner) => [...corner]), found: false, turned: false, name: null });
    go(cards.length - 1);
  }

  async function finish() {
    clearTimeout(waiting);
    await preview.decode().catch(() => null);
    await on.done(photo);
  }

  preview.addEventListener("error", () => {
    preview.removeAttribute("src");
    find("#hint").textContent = t("No preview: check that each ring is on a different corner of the card.");
  });
  find("#earlier").addEventListener("click", () => go(at - 1));
  find("#later").addEventListener("click", () => go(at + 1));
  find("#another").addEventListener("click", addCard);
  find("#finish").addEventListener("click", () => attempt(find("#finish"), finish));
  find("#zoom").addEventListener("click", () => {
    whole = !whole;
    draw();
  });
  find("#turn").addEventListener("click", () => {
    cards[at].turned = !cards[at].turned;
    draw();
  });
  names.addEventListener("click", ({ target }) => {
    const face = target instanceof Element && target.closest("[data-name]")?.getAttribute("data-name");
    if (!face) return;
    attempt(names, async () => {
      const card = cards[at];
      if (!(await on.keep(face, cut(), card.name))) return;
      for (const other of cards) if (other.name === face) other.name = null;
      card.name = face;
      const next = cards.findIndex((other, index) => index > at && !other.name);
      // With several, it waits at the last, since a card may have been missed or misnamed.
      if (next >= 0) go(next);
      else if (cards.length === 1 && card.found) await finish();
      else draw();
      find("#finish").classList.toggle("primary", next < 0 && cards.includes(card));
    });
  });

  return (fresh) => {
    photo = fresh;
    cards = photo.outlines.map((corners) => ({ corners, found: true, turned: false, name: null }));
    find("#finish").classList.remove("primary");
    if (cards.length) go(0);
    else addCard();
    find("#which").focus();
  };
}
