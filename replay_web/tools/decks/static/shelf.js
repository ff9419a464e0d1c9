/** The list of decks: starting one, or importing one. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { askText, attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

const [fresh, importer, input] = [find("#new-deck"), find("#import-deck"), find("#deck-file", HTMLInputElement)];

/**
 * @param {HTMLElement} button
 * @param {File | import("openapi").Deck} file
 */
async function store(button, file) {
  const stored = await attempt(button, () => api("POST /decks", { body: file }));
  if (stored) goTo(`${location.pathname}/${stored.id}`);
}

fresh.addEventListener("click", async () => {
  const name = await askText(t("Name of the deck"), t("Our table's cards"), Number(fresh.dataset.longest));
  if (name !== null)
    store(fresh, { format: "huapai-deck", version: 1, name: name.trim() || t("Our table's cards"), faces: {} });
});

importer.addEventListener("click", () => input.click());
input.addEventListener("change", async () => {
  if (input.files?.length) await store(importer, input.files[0]);
  input.value = "";
});
