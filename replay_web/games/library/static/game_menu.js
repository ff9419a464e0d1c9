/** A game's menu and its actions, in the library and the viewer. */
import { api } from "../../../ui/static/api.js";
import { el, icon } from "../../../ui/static/dom.js";
import { localDate, openPictures } from "../../../ui/static/pictures.js";
import { openSharing } from "../../../ui/static/sharing.js";
import { askText, attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { GameChange, ListedGame } from "openapi" */
/** @typedef {Pick<ListedGame, "id" | "title" | "label" | "shared">} MenuGame What the menu needs of a game. */

export const TITLE_CHARACTERS = 200;

/**
 * Change a game on the server, and then this copy of it.
 * @param {MenuGame} game
 * @param {GameChange} changes
 * @param {Element | null} [button]
 * @returns {Promise<boolean>} false if it was refused.
 */
export async function changeGame(game, changes, button = null) {
  const changed = await attempt(button, () => api("PATCH /records/{game_id}", { game_id: game.id, body: changes }));
  Object.assign(game, changed);
  return Boolean(changed);
}

/**
 * @param {MenuGame} game
 * @param {() => void} changed
 */
export async function rename(game, changed) {
  const title = await askText(t("Rename"), game.title ?? "", TITLE_CHARACTERS);
  if (title !== null && (await changeGame(game, { title }))) changed();
}

/**
 * Open the dialog that shares a game by link, or stops sharing it.
 * @param {MenuGame} game
 * @param {{path?: string, own?: boolean, changed?: () => void}} [options]
 */
export function share(game, { path = `/records/${game.id}`, own = true, changed } = {}) {
  /** @param {boolean} shared */
  const setShared = async (shared) => (await changeGame(game, { shared })) && changed?.();
  openSharing(t("Share this game"), path, {
    isShared: () => game.shared,
    whenShared: t("Anyone with this link can watch the game and read its notes."),
    whenPrivate: t("Only you can open this game."),
    setShared: own ? setShared : undefined,
  });
}

/**
 * @param {string} game_id
 * @param {{variation?: string}} [which]
 */
export const endingPicture = (game_id, which = {}) => ({
  label: t("The ending"),
  make: () => api("GET /records/{game_id}/pictures/ending", { game_id, query: { ...localDate(), ...which } }),
});

/**
 * Open a game's menu: its download, the picture of its ending, and then the `more` entries.
 * @param {MenuGame} game
 * @param {[symbol: string, label: string, run: () => unknown][]} more
 */
export function openMenu(game, more) {
  /** @type {typeof more} */
  const entries = [["picture", t("Picture"), () => openPictures([endingPicture(game.id)])], ...more];
  const look = { class: "button quiet", style: { "justify-content": "flex-start", "text-align": "left" } };
  const buttons = entries.map(([symbol, label, run]) => {
    const onclick = () => {
      dialog.close();
      run();
    };
    return el("button", { ...look, type: "button", onclick }, icon(symbol), label);
  });
  const file = el(
    "a",
    { ...look, href: `/api/v1/records/${game.id}`, download: true },
    icon("download"),
    t("Download the record"),
  );
  const dialog = openDialog(game.label, el("div", { class: "stack tight" }, file, buttons));
}
