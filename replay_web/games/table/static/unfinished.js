/** Clearing games from the list of unfinished ones. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { attempt, confirmed, toast } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";

const list = find("#unfinished");
const clearAll = find("[data-clear-all]");
const rows = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".listed")]);

/** @param {HTMLElement} row */
const amongFriends = (row) => "friends" in row.dataset;
const againstBots = () => rows.filter((row) => !row.hidden && !amongFriends(row));

function draw() {
  clearAll.hidden = againstBots().length < 2;
  list.hidden = rows.every((row) => row.hidden) && !list.querySelector("a.button");
}

/**
 * @param {HTMLElement[]} chosen
 * @param {boolean} cleared
 */
async function setCleared(chosen, cleared) {
  for (const row of chosen) {
    await api("PATCH /tables/{table_id}/seat", { table_id: row.dataset.table ?? "", body: { cleared } });
    row.hidden = cleared;
    draw();
  }
}

/**
 * A game against bots is only put out of sight, so that can be undone and nothing comes to the library.
 * @param {HTMLElement[]} chosen
 */
async function clear(chosen) {
  await setCleared(chosen, true);
  const run = () => attempt(null, () => setCleared(chosen, false));
  toast(plural("{n} game cleared.", "{n} games cleared.", chosen.length), { action: { label: t("Undo"), run } });
}

/**
 * Friends must not be left waiting, so the seat is given up.
 * @param {HTMLElement} row
 */
async function leave(row) {
  const text =
    "rests" in row.dataset
      ? t("Your seat is free from the next game on. If you come back, your points are still yours.")
      : t("You leave this table. If the game has begun, a bot plays the rest of it for you.");
  if (!(await confirmed(t("Give up my seat"), text, t("Leave the table")))) return;
  await api("POST /tables/{table_id}/leave", { table_id: row.dataset.table ?? "" });
  row.hidden = true;
  draw();
}

for (const row of rows) {
  const button = find("button", HTMLElement, row);
  button.addEventListener("click", () => attempt(button, () => (amongFriends(row) ? leave(row) : clear([row]))));
}
clearAll.addEventListener("click", () => attempt(clearAll, () => clear(againstBots())));
draw();
