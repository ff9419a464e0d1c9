/** The library's page. */
import { api } from "../../../ui/static/api.js";
import { fill, find } from "../../../ui/static/dom.js";
import { readRules } from "../../../ui/static/rules.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { changeGame, openMenu, rename, share } from "./game_menu.js";
import { followPeople } from "./people.js";
import { acceptUploads } from "./upload.js";

/**
 * The list's frame goes with its last row.
 * @param {HTMLElement} row
 * @param {boolean} hidden
 */
function hideRow(row, hidden) {
  row.hidden = hidden;
  find(".games").hidden = !document.querySelector(".games > li:not([hidden])");
}

/** @import { ListedGame } from "openapi" */

/** @param {HTMLElement} row */
function setUpRow(row) {
  /** @type {ListedGame} */
  const game = JSON.parse(row.dataset.game ?? "");
  const changed = () => {
    fill(find(".game-title", HTMLElement, row), game.label);
    find(".game-shared", HTMLElement, row).hidden = !game.shared;
  };
  const sayRestored = () =>
    toast(
      game.shared
        ? t("The game is back in the library, and its link works again.")
        : t("The game is back in the library."),
    );
  const remove = async () => {
    if ((await attempt(null, () => api("DELETE /records/{game_id}", { game_id: game.id }))) === undefined) return;
    hideRow(row, true);
    const run = async () => {
      hideRow(row, !(await changeGame(game, { deleted: false })));
      if (!row.hidden) sayRestored();
    };
    toast(t("The game is deleted."), { action: { label: t("Undo"), run } });
  };
  row.querySelector("[data-menu]")?.addEventListener("click", () =>
    openMenu(game, [
      ["share", t("Share this game"), () => share(game, { changed })],
      ["edit", t("Rename"), () => rename(game, changed)],
      ["trash", t("Delete"), remove],
    ]),
  );
  const restore = row.querySelector("[data-restore]");
  restore?.addEventListener("click", async () => {
    hideRow(row, await changeGame(game, { deleted: false }, restore));
    if (row.hidden) sayRestored();
  });
}

for (const row of document.querySelectorAll("li[data-game]")) setUpRow(/** @type {HTMLElement} */ (row));

for (const choice of document.querySelectorAll(".library-search select")) {
  choice.addEventListener("change", () => find(".library-search", HTMLFormElement).submit());
}

document.querySelector("#show-filters")?.addEventListener("click", () => {
  find(".library-search").classList.remove("folded");
  find(".library-search select").focus();
});

const botForm = find("#bot-game form", HTMLFormElement);
followPeople(botForm, (seats) =>
  botForm.querySelectorAll(".bot-seats label").forEach((label, seat) => {
    label.toggleAttribute("hidden", seat >= seats);
    find("select", HTMLSelectElement, label).disabled = seat >= seats;
  }),
);
botForm.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(botForm);
  const seed = fields.get("seed") ? Number(fields.get("seed")) : null;
  const body = { bots: fields.getAll("bots").map(String), seed, rules: readRules(botForm) };
  const button = find("button.primary", HTMLElement, botForm);
  const made = await attempt(button, () => api("POST /records/bot-games", { body }), t("The bots are playing…"));
  if (made) goTo(`/records/${made.id}`);
});

acceptUploads();
