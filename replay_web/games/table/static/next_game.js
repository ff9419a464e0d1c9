/** Calling someone who is reading a result or a review, when their friends go on to the next game. */
import { api, ApiError } from "../../../ui/static/api.js";
import { fill } from "../../../ui/static/dom.js";
import { News } from "../../../ui/static/news.js";
import { t } from "../../../ui/static/words.js";
import { sound } from "./sounds.js";

/** @import { TableView } from "openapi" */

const POLL_MS = 2000;

/**
 * Follow the match from a table on, and keep `notice` up to date.
 * @param {string} tableId
 * @param {HTMLElement} notice It has the class `calling` while the reader is wanted at the table.
 * @param {(view: TableView) => void} [onChange] Called with each new view of the latest table.
 * @returns {Promise<void>}
 */
export async function followMatch(tableId, notice, onChange) {
  const news = new News("GET /tables/{table_id}/stream", { table_id: tableId });
  /** @type {TableView | undefined} */
  let view;
  for (;;) {
    try {
      const query = view ? { revision: view.revision, since: view.step } : {};
      const changed =
        view && document.hidden ? null : await api("GET /tables/{table_id}", { table_id: tableId, query });
      if (changed) {
        view = changed;
        if (view.player === null || view.players[view.player].gone) break;
        if (view.match?.next) {
          news.close();
          return followMatch(view.match.next, notice, onChange);
        }
        show(notice, callText(view));
        onChange?.(view);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) break;
      news.repeat();
    }
    await news.next(POLL_MS);
  }
  news.close();
  show(notice, "");
}

/** @param {TableView} view */
function callText({ phase, players, seat }) {
  if (phase === "over") return "";
  if (seat === null) return t("You rest in the next game, which does not wait for you. Come and watch if you like.");
  if (players[seat].trustee) return t("The next game has begun, and a bot is playing for you (托管).");
  if (phase !== "waiting") return t("The next game has begun.");
  if (players[seat].ready) return "";
  return t("Your friends are waiting for the next game. After 30 seconds they may have a bot play for you (托管).");
}

/**
 * @param {HTMLElement} notice
 * @param {string} text
 */
function show(notice, text) {
  if (notice.textContent === text) return;
  fill(notice, text);
  notice.classList.toggle("calling", Boolean(text));
  if (text) sound("turn");
}
