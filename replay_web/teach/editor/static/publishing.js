/** Publishing, and what stands in its way. */
import { oldApi } from "../../../ui/static/api.js";
import { askText, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { languagesOf, read } from "./languages.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("./saving.js").Saver} saver
 * @param {(step: string) => void} open
 */
export async function publish(draft, saver, open) {
  if (!draft.lesson.steps.length) return toast(t("Add a step first."), { bad: true });
  if (!read(draft.lesson.title)) {
    const title = await askText(t("The lesson's title"), "", draft.limits.title);
    if (!title?.trim()) return;
    draft.change((lesson) => (lesson.title[languagesOf(draft)[0]] = title));
  }
  if (!(await saver.save({ look: true })))
    return toast(t("The lesson cannot be published until it is saved."), { bad: true });
  const { faults } = await oldApi("GET", `${draft.path}/faults`);
  const at = draft.lesson.steps.findIndex(({ id }) => Object.hasOwn(faults, id));
  if (at >= 0) {
    open(draft.lesson.steps[at].id);
    return toast(t("Mend step {n} first, or delete it.", { n: at + 1 }), { bad: true });
  }
  const { id } = await oldApi("POST", `${draft.path}/publish`, { revision: saver.stored.revision });
  location.assign(`/teach/lessons/${id}`);
}
