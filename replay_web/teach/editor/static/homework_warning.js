/** What a teacher is told before they close a lesson that is homework. */
import { api } from "../../../ui/static/api.js";
import { plural, t } from "../../../ui/static/words.js";

/**
 * @param {string} lesson
 * @returns {Promise<string>} Empty if no class has the lesson as homework.
 */
export async function homeworkWarning(lesson) {
  const { classes, other_classes } = await api("GET /lessons/{lesson_id}/homework", { lesson_id: lesson });
  if (!classes.length && !other_classes) return "";
  const names = new Intl.ListFormat(document.documentElement.lang).format(classes);
  return sentences(
    names && t("This lesson is homework in {classes}.", { classes: names }),
    other_classes > 0 &&
      plural(
        "Another teacher has set it as homework in {n} class.",
        "Other teachers have set it as homework in {n} classes.",
        other_classes,
      ),
    t("Pupils who have not handed it in will not be able to."),
  );
}

/** @param {...(string | false)} parts */
export const sentences = (...parts) =>
  parts.filter(Boolean).join(document.documentElement.lang.startsWith("zh") ? "" : " ");
