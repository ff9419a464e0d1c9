/** Choosing a game from the library. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el, fill, pageData } from "../../../ui/static/dom.js";
import { attempt, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @import { ListedGame } from "openapi" */

const TYPING_PAUSE_MS = 300;

/** @param {ListedGame} game */
function outcome({ result, winner_name, hu }) {
  if (winner_name !== null) return t("{name} won with {hu} 胡", { name: winner_name, hu: hu ?? 0 });
  return result === "drawn" ? t("Drawn (黄庄)") : t("Unfinished");
}

/**
 * @param {string} title
 * @param {(game: ListedGame) => Promise<unknown>} onpick The dialog stays until this has succeeded.
 */
export function pickGame(title, onpick) {
  const list = el("div", { class: "stack tight" }, el("p", { class: "muted loading" }, t("Looking in your library…")));
  const search = el("input", {
    type: "search",
    maxlength: 200,
    placeholder: t("Search my games"),
    "aria-label": t("Search my games"),
  });
  let [latestRequest, timer] = [0, 0];

  /** @param {ListedGame} game @param {string | false} date */
  function tile(game, date) {
    /** @param {{currentTarget: HTMLElement}} event */
    const onclick = ({ currentTarget }) => attempt(currentTarget, () => onpick(game).then(() => dialog.close()));
    return el(
      "button",
      { class: "choice-tile", onclick },
      el("b", {}, game.shown_title),
      el("span", { class: "muted small" }, [date, outcome(game)].filter(Boolean).join(" · ")),
    );
  }

  async function load() {
    const request = ++latestRequest;
    try {
      const { records } = await api("GET /records", { query: { q: search.value } });
      if (request !== latestRequest) return;
      const when = (/** @type {ListedGame} */ game) =>
        new Date(game.played_at).toLocaleString(document.documentElement.lang, {
          dateStyle: "medium",
          timeStyle: "short",
        });
      const own = records.filter(({ result }) => result !== "broken").map((game) => tile(game, when(game)));
      const none = search.value
        ? t("No game of yours matches.")
        : t("You have no games yet. Play one, or upload one to your library.");
      /** @type {ListedGame[]} */
      const demos = search.value ? [] : pageData("demo-games");
      search.hidden = !search.value && !own.length;
      fill(
        list,
        own.length ? own : el("p", { class: "muted" }, none),
        demos.length > 0 && el("h3", {}, t("Example games")),
        demos.map((game) => tile(game, false)),
      );
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(
        list,
        el("p", { class: "notice bad" }, error.message),
        el("button", { class: "button", onclick: load }, t("Try again")),
      );
    }
  }

  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(load, TYPING_PAUSE_MS);
  });
  const dialog = openDialog(title, search, list);
  dialog.classList.add("roomy");
  load();
}
