/** Starting a draft, and going to it. */
import { oldApi, ApiError } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

const POLL_MS = 600;

/** @param {{id: string}} draft */
export const openDraft = ({ id }) => location.assign(`/teach/drafts/${id}`);

/** @param {{lesson?: string, draft?: string, edit?: string}} from */
export const startDraft = async (from) => openDraft(await oldApi("POST", "/drafts", from));

/**
 * A lesson from a game, once the coach has reviewed it.
 * @param {string} game
 */
export async function startFromGame(game) {
  const bar = el("progress", { value: 0, "aria-label": t("Progress of the review") });
  const dialog = openDialog(
    t("Making the lesson"),
    el("p", { class: "loading", role: "status" }, t("The coach is looking for this game's turning points…")),
    bar,
  );
  try {
    let draft = await oldApi("POST", "/drafts", { game });
    while (!draft.id && dialog.open) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const { stage, progress } = await oldApi("GET", `/records/${game}/review`);
      bar.value = progress;
      if (stage === "failed") throw new ApiError(500, "failed", t("The coach could not finish this review."));
      if (dialog.open && stage !== "waiting" && stage !== "running") draft = await oldApi("POST", "/drafts", { game });
    }
    if (draft.id) openDraft(draft);
  } finally {
    dialog.close();
  }
}
