/** Starting a draft, and going to it. */
import { api, ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { progress } from "../../../ui/static/progress.js";
import { goTo } from "../../../ui/static/taps.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

const POLL_MS = 600;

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
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const { stage, progress: share } = await api("GET /records/{game_id}/review", { game_id: game });
      show(doing, share);
      if (stage === "failed") throw new ApiError(500, "failed", t("The coach could not finish this review."));
      if (dialog.open && stage !== "waiting" && stage !== "running")
        draft = await api("POST /drafts", { body: { game } });
    }
    if (draft.id) openDraft(draft.id);
  } finally {
    dialog.close();
  }
}
