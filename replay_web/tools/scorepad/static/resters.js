/** Of four people, who rests follows from the games before. So a change to one game can move who paid in later ones. */
import { ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { confirmed, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { PadState, WrittenGame } from "openapi" */

/**
 * Save a change. If it would move who rested, offer to keep each game's dealer as it is written.
 * @param {() => PadState} current
 * @param {number} later How many of the pad's last games the change is not about.
 * @param {(games: WrittenGame[]) => Promise<unknown>} change Makes the change, starting from these games.
 * @returns {Promise<boolean>} Whether it was made.
 */
export async function mindingResters(current, later, change) {
  const before = current();
  const withDealers = before.games.map((game, index) => ({ ...game, dealer: before.lines[index].dealer }));
  /** @param {PadState} pad */
  const resters = ({ lines }) => String(lines.slice(lines.length - later).map((line) => line.resting));
  try {
    await change(before.games);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "rests")) throw error;
    const advice = t("Keep who dealt and who rested in the other games, as they are written now?");
    if (!(await confirmed(t("This would change who rested"), `${error.message} ${advice}`, t("Keep them, and save"))))
      return false;
    await change(withDealers);
    return true;
  }
  if (resters(current()) !== resters(before) && (await keepsResters())) await change(withDealers);
  return true;
}

/** @returns {Promise<boolean>} */
function keepsResters() {
  const answers = el(
    "form",
    { method: "dialog", class: "stack tight" },
    el("button", { class: "button primary" }, t("Yes, work them out afresh")),
    el("button", { class: "button", value: "keep" }, t("No, keep who rested as it was")),
  );
  const text = t(
    "After this change, other people deal and rest in games that are written down. Is that how you played?",
  );
  const dialog = openDialog(t("This changes who rested"), el("p", {}, text), answers);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "keep")));
}
