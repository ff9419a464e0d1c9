/** Which languages a lesson is written in. Most teachers write one, and see one box. */

/** @typedef {"zh" | "en"} Language */
/** @typedef {import("./types.js").Words} Words */

/** @type {Language} */
export const PAGE_LANGUAGE = document.documentElement.lang.startsWith("zh") ? "zh" : "en";
/** @type {Language} */
const OTHER_LANGUAGE = PAGE_LANGUAGE === "zh" ? "en" : "zh";

/**
 * The text in the page's language, or else in the other.
 * @param {Words} words
 */
export const textOf = (words) => words[PAGE_LANGUAGE].trim() || words[OTHER_LANGUAGE].trim();

/**
 * Every piece of authored text within a value.
 * @param {any} value
 * @returns {Words[]}
 */
function wordsIn(value) {
  if (!value || typeof value !== "object") return [];
  return typeof value.zh === "string" && typeof value.en === "string" ? [value] : Object.values(value).flatMap(wordsIn);
}

/**
 * The languages that get a box in each text field.
 * @param {import("./draft.js").Draft} draft
 * @returns {Language[]}
 */
export function languagesOf(draft) {
  if (draft.bilingual) return [PAGE_LANGUAGE, OTHER_LANGUAGE];
  const written = wordsIn(draft.lesson);
  const used = [PAGE_LANGUAGE, OTHER_LANGUAGE].filter((language) => written.some((words) => words[language]));
  return used.length ? used : [PAGE_LANGUAGE];
}

/**
 * Drop the other language, so that it cannot go stale unseen. Text that only it has is moved over.
 * @param {import("./types.js").Lesson} lesson
 */
export function keepPageLanguage(lesson) {
  for (const words of wordsIn(lesson)) Object.assign(words, { [PAGE_LANGUAGE]: textOf(words), [OTHER_LANGUAGE]: "" });
}
