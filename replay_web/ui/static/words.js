/** Text in the page's language. */

/**
 * @type {{
 *   messages: Record<string, string>,
 *   terms: Record<string, [pinyin: string, meaning: string]>,
 *   notTerms: string[],
 *   pinyin: Record<string, string>,
 * }}
 */
export const words = /** @type {any} */ (globalThis).huapaiWords;

/**
 * @param {string} english A string literal, with `{name}` placeholders.
 * @param {Record<string, string | number>} [values]
 */
function translate(english, values = {}) {
  const text = words.messages[english] ?? english;
  return text.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}

/** @type {(one: string, many: string, n: number, values?: Record<string, string | number>) => string} */
const translateCounted = (one, many, n, values = {}) => translate(n === 1 ? one : many, { n, ...values });

export { translate as t, translateCounted as plural };
