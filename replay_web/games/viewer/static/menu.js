/** The viewer's menu: sharing, renaming and copying the game, and managing its variations. */
import { TITLE_CHARACTERS, openMenu, rename, share } from "../../library/static/game_menu.js";
import { api } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { goTo, reloadPage } from "../../../ui/static/taps.js";
import { askText, attempt, confirmed, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { game, linkTo, place } from "./replay.js";

/** The parts of the path to the variation that is shown. */
const shownVariation = { game_id: game.id, name: game.variation ?? "" };

/**
 * @param {string} parent
 * @param {string} branch
 */
async function attach(parent, branch) {
  const title = await askText(t("A name for the variation"), "", TITLE_CHARACTERS);
  if (title === null) return;
  const body = { branch, title };
  const made = await attempt(null, () => api("POST /records/{game_id}/variations", { game_id: parent, body }));
  if (made) goTo(`/records/${parent}?step=${made.event}&seat=${place.seat}`);
}

function chooseBranch() {
  const choices = game.branches.map(({ id, label, at }) => {
    const when = new Date(at).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const onclick = () => {
      dialog.close();
      attach(game.id, id);
    };
    return el(
      "button",
      { class: "button", type: "button", onclick },
      el("span", { class: "grow" }, label),
      el("span", { class: "muted small" }, when),
    );
  });
  const how = t("To make a branch, go to an event and play on from there. When that game is over, it is listed here.");
  const dialog = openDialog(t("Attach a branch as a variation"), el("p", {}, how), ...choices);
}

async function renameVariation() {
  const title = await askText(t("A name for the variation"), game.fork?.title ?? "", TITLE_CHARACTERS);
  if (title === null) return;
  const send = () => api("PATCH /records/{game_id}/variations/{name}", { ...shownVariation, body: { title } });
  if ((await attempt(null, send)) !== undefined) reloadPage();
}

async function removeVariation() {
  const sure = await confirmed(
    t("Remove the variation"),
    t("Its notes go with it. The branch itself stays in your library."),
    t("Remove the variation"),
  );
  const send = () => api("DELETE /records/{game_id}/variations/{name}", shownVariation);
  if (sure && (await attempt(null, send)) !== undefined) goTo(`/records/${game.id}?step=${game.fork?.event}`);
}

async function keepCopy() {
  const copy = await attempt(null, async () => {
    const body = await api("GET /records/{game_id}", { game_id: game.id });
    return api("POST /records", { body });
  });
  if (copy) goTo(linkTo().replace(game.id, copy.id));
}

function entries() {
  /** @type {Parameters<typeof openMenu>[1]} */
  const all = [];
  if (!game.own) all.push(["copy", t("Keep a copy, to write notes on"), keepCopy]);
  else if (!game.variation) all.push(["edit", t("Rename"), () => rename(game, () => fill(find("h1"), game.label))]);
  if (game.editable && game.variation)
    all.push(
      ["edit", t("Rename the variation"), renameVariation],
      ["trash", t("Remove the variation"), removeVariation],
    );
  else if (game.editable) all.push(["branch", t("Attach a branch as a variation"), chooseBranch]);
  all.push(["help", t("Keys and gestures"), () => find("#keys", HTMLDialogElement).showModal()]);
  return all;
}

export function setUpMenu() {
  find("#share").addEventListener("click", () => share(game, { path: linkTo(), own: game.own }));
  find("#more").addEventListener("click", () => openMenu(game, entries()));
  document.querySelector("#attach-to-parent")?.addEventListener("click", () => attach(game.parent?.id ?? "", game.id));
}
