/** Who deals, and of four who rests and so who pays, follows from the games before. A change can move them all. */
import { ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { confirmed, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { PadState, WrittenGame } from "openapi" */

/** The games, each with the dealer that it has now. @param {PadState} pad */
export const withDealers = ({ games, lines }) => games.map((game, index) => ({ ...game, dealer: lines[index].dealer }));

/**
 * Save a change. If it would move who rested, offer to keep each game's dealer as it is written.
 * @param {() => PadState} current
 * @param {number} later How many of the pad's last games the change is not about.
 * @param {(games: WrittenGame[]) => Promise<unknown>} change Makes the change, starting from these games.
 * @returns {Promise<boolean>} Whether it was made.
 */
export async function mindingResters(current, later, change) {
  const before = current();
  /** @param {PadState} pad */
  const resters = ({ lines }) => String(lines.slice(lines.length - later).map((line) => line.resting));
  try {
    await change(before.games);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "rests")) throw error;
    const advice = t("Keep who dealt and who rested in the other games, as they are written now?");
    if (!(await confirmed(t("This would change who rested"), `${error.message} ${advice}`, t("Keep them, and save"))))
      return false;
    await change(withDealers(before));
    return true;
  }
  if (resters(current()) !== resters(before) && (await keepsResters())) await change(withDealers(before));
  return true;
}

async function keepsResters() {
  const text = t(
    "After this change, other people deal and rest in games that are written down. Is that how you played?",
  );
  const answers = { afresh: t("Yes, work them out afresh"), keep: t("No, keep who rested as it was") };
  return (await choose(t("This changes who rested"), text, answers)) === "keep";
}

/** Since when another way of dealing holds: the "next" game or the "first". It is "" if the question is closed. */
export const newDealingSince = () =>
  choose(t("Another way of dealing"), t("Some games are written down already. Since when do you deal this way?"), {
    next: t("From the next game on"),
    first: t("Since the first game: work them out afresh"),
  });

/**
 * @param {string} title
 * @param {string} text
 * @param {Record<string, string>} answers Their labels, the likeliest first.
 * @returns {Promise<string>} The key of the one that is chosen, or "".
 */
function choose(title, text, answers) {
  const buttons = Object.entries(answers).map(([value, label], index) =>
    el("button", { class: index ? "button" : "button primary", value }, label),
  );
  const dialog = openDialog(title, el("p", {}, text), el("form", { method: "dialog", class: "stack tight" }, buttons));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
