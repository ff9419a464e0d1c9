/** What can be done with one game, from the library or the viewer. */
import { oldApi } from "../../../ui/static/api.js";
import { el, fill, icon } from "../../../ui/static/dom.js";
import { askText, attempt, openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @typedef {{id: string, title: string | null, label: string, shared: boolean}} Listed */

export const TITLE_CHARACTERS = 200;

/**
 * Change a game on the server, and then this copy of it.
 * @param {Listed} game
 * @param {{title?: string, shared?: boolean, deleted?: boolean}} changes
 * @param {Element | null} [button]
 * @returns {Promise<boolean>} false if it was refused.
 */
export async function changeGame(game, changes, button = null) {
  const changed = await attempt(button, () => oldApi("PATCH", `/records/${game.id}`, changes));
  Object.assign(game, changed);
  return Boolean(changed);
}

/**
 * @param {Listed} game
 * @param {() => void} changed
 */
export async function rename(game, changed) {
  const title = await askText(t("Rename"), game.title ?? "", TITLE_CHARACTERS);
  if (title !== null && (await changeGame(game, { title }))) changed();
}

/**
 * Give or revoke the link.
 * @param {Listed} game
 * @param {{path?: string, own?: boolean, changed?: () => void}} [options]
 */
export function share(game, { path = `/records/${game.id}`, own = true, changed } = {}) {
  const box = el("div", { class: "stack" });
  const toggle = el("button", { type: "button" });
  const draw = () => {
    toggle.className = game.shared ? "button danger" : "button primary";
    fill(toggle, game.shared ? t("Stop sharing") : t("Share by link"));
    const state = game.shared
      ? t("Anyone with this link can watch the game and read its notes.")
      : t("Only you can open this game.");
    fill(box, el("p", {}, state), game.shared && shareBox(path));
  };
  toggle.addEventListener("click", async () => {
    if (!(await changeGame(game, { shared: !game.shared }, toggle))) return;
    draw();
    changed?.();
  });
  draw();
  openDialog(t("Share this game"), box, own && toggle);
}

/** @param {Listed} game */
export function showPicture(game) {
  const src = `/records/${game.id}/score.png`;
  const waiting = el("p", { class: "loading muted center" }, t("Drawing the picture…"));
  const onload = () => fill(waiting, t("Press and hold the picture to save it or send it to a chat."));
  const onerror = () => fill(waiting, t("The server cannot be reached. Check the connection and try again."));
  const picture = el("img", {
    src,
    alt: t("The final hand and its score"),
    style: { "max-width": "100%", "max-height": "58dvh" },
    onload,
    onerror,
  });
  for (const outcome of ["load", "error"]) picture.addEventListener(outcome, () => waiting.classList.remove("loading"));
  const save = el(
    "a",
    { class: "button primary", href: src, download: `${game.label}.png` },
    icon("download"),
    t("Save the picture"),
  );
  openDialog(t("Score picture"), el("div", { class: "center" }, picture), waiting, save);
}

/**
 * A dialog of buttons, with the download and the picture among them.
 * @param {Listed} game
 * @param {[symbol: string, label: string, run: () => unknown][]} more
 */
export function openMenu(game, more) {
  /** @type {typeof more} */
  const entries = [["picture", t("Score picture"), () => showPicture(game)], ...more];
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
