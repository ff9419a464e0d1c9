/** Starting a draft, and going to it. */
import { reviewStates } from "../../../games/review/static/waiting.js";
import { api, ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { progress } from "../../../ui/static/progress.js";
import { goTo } from "../../../ui/static/taps.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

/** @param {string} id */
export const openDraft = (id) => goTo(`/teach/drafts/${id}`);

/** @param {Omit<import("openapi").DraftSource, "game">} source */
export async function startDraft(source) {
  const { id } = await api("POST /drafts", { body: source });
  if (id) openDraft(id);
}

/**
 * Start a draft from a game, showing the progress of its review while that runs.
 * @param {string} game
 */
export async function startFromGame(game) {
  const doing = t("The coach is looking for this game's turning points…");
  const { element, show } = progress(doing, 0);
  const dialog = openDialog(t("Making the lesson"), el("div", { role: "status" }, element));
  try {
    let draft = await api("POST /drafts", { body: { game } });
    while (!draft.id && dialog.open) {
      for await (const state of reviewStates(game)) {
        if (!dialog.open) return;
        show(doing, state.progress);
        if (state.stage === "failed") throw new ApiError(500, "failed", t("The coach could not finish this review."));
      }
      draft = await api("POST /drafts", { body: { game } });
    }
    if (draft.id) openDraft(draft.id);
  } finally {
    dialog.close();
  }
}
