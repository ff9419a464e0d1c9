/** Switching deck, from the settings of any page or a deck's own button. */
import { api } from "../../../ui/static/api.js";
import { reloadPage } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/**
 * @param {Element} control
 * @param {string | null} deck Empty for our drawing.
 */
function choose(control, deck) {
  attempt(control, async () => {
    await api("PUT /chosen-deck", { body: { deck: deck || null } });
    reloadPage();
  });
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "chosen-deck") choose(target, target.value);
});

for (const button of document.querySelectorAll("[data-use-deck]")) {
  button.addEventListener("click", () => choose(button, button.getAttribute("data-use-deck")));
}
