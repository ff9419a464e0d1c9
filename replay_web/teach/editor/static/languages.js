/** Which languages a lesson is written in. Most teachers write one, and see one box. */

/** @typedef {"zh" | "en"} Language */
/** @typedef {import("./types.js").Words} Words */

/** @type {Language} */
export const OWN = document.documentElement.lang.startsWith("zh") ? "zh" : "en";
/** @type {Language} */
const OTHER = OWN === "zh" ? "en" : "zh";

/** @param {Words} words */
export const read = (words) => words[OWN].trim() || words[OTHER].trim();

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
 * @param {import("./draft.js").Draft} draft
 * @returns {Language[]}
 */
export function languagesOf(draft) {
  if (draft.bilingual) return [OWN, OTHER];
  const written = wordsIn(draft.lesson);
  const used = [OWN, OTHER].filter((language) => written.some((words) => words[language]));
  return used.length ? used : [OWN];
}

/**
 * Drop the other language, so that it cannot go stale unseen. Text that only it has is moved over.
 * @param {import("./types.js").Lesson} lesson
 */
export function keepOwnLanguage(lesson) {
  for (const words of wordsIn(lesson)) Object.assign(words, { [OWN]: read(words), [OTHER]: "" });
}
