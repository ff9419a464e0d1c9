/** Publishing a draft, once it has a title, is saved, has no faulty step, and the teacher knows its effects. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { askText, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { confirmEffects } from "./effects_dialog.js";
import { languagesOf, textOf } from "./languages.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("./autosave.js").Saver} saver
 * @param {(step: string) => void} open
 */
export async function publish(draft, saver, open) {
  if (!draft.lesson.steps.length) return toast(t("Add a step first."), { bad: true });
  if (!textOf(draft.lesson.title)) {
    const title = await askText(t("The lesson's title"), "", draft.limits.title);
    if (!title?.trim()) return;
    draft.change((lesson) => (lesson.title[languagesOf(draft)[0]] = title));
  }
  if (!(await saver.save({ pull: true })))
    return toast(t("The lesson cannot be published until it is saved."), { bad: true });
  const { faults } = await api("GET /drafts/{draft_id}/faults", { draft_id: draft.id });
  const at = draft.lesson.steps.findIndex(({ id }) => Object.hasOwn(faults, id));
  if (at >= 0) {
    open(draft.lesson.steps[at].id);
    return toast(t("Mend step {n} first, or delete it.", { n: at + 1 }), { bad: true });
  }
  // Taken now, so that an edit that comes in from another tab is never published untold.
  const { revision } = saver.stored;
  const { steps } = await api("GET /drafts/{draft_id}/effects", { draft_id: draft.id });
  const again = steps.length ? await confirmEffects(draft, steps) : {};
  if (!again) return;
  const { id } = await api("POST /drafts/{draft_id}/publish", { draft_id: draft.id, body: { revision, again } });
  goTo(`/teach/lessons/${id}`);
}
