/** Deleting a notebook, from its page or from a list. */
import { api } from "../../../ui/static/api.js";
import { attempt, confirmed } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { forgetEdits } from "./outbox.js";

/** @param {string} notebook_id @param {Element | null} button @param {() => void} then */
export async function deleteNotebook(notebook_id, button, then) {
  const title = t("Delete this notebook");
  const text = t("What is noted here cannot be brought back. A game that was saved from it stays in the library.");
  if (!(await confirmed(title, text, title))) return;
  attempt(button, async () => {
    await api("DELETE /notebooks/{notebook_id}", { notebook_id });
    forgetEdits(notebook_id);
    then();
  });
}
