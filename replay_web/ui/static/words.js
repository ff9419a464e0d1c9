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

// As in schemas/messages.py.
const NAME = /(\{(?:names?|other|player|seat|dealer|rester)\})/;
const BOTH_CHINESE = /[\u3400-\u9fff\u3001-\u303f\uff01-\uff60]{2}/;
const MIXED = /[\u3400-\u9fff][0-9A-Za-zÀ-ɏ]|[0-9A-Za-zÀ-ɏ][\u3400-\u9fff]/;

/**
 * With a space between Chinese and a Latin letter or a digit, and none within Chinese.
 * @param {string} left
 * @param {string} right
 */
function joinChinese(left, right) {
  const [before, after] = [left.replace(/ +$/, ""), right.replace(/^ +/, "")];
  const joint = before.slice(-1) + after.slice(0, 1);
  if (BOTH_CHINESE.test(joint)) return before + after;
  return MIXED.test(joint) ? `${before} ${after}` : left + right;
}

/**
 * @param {string} english A string literal, with `{name}` placeholders.
 * @param {Record<string, string | number>} [values]
 */
function translate(english, values = {}) {
  /** @param {string} text */
  const filled = (text) => text.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
  const chinese = words.messages[english];
  return chinese ? chinese.split(NAME).map(filled).reduce(joinChinese) : filled(english);
}

/** @type {(one: string, many: string, n: number, values?: Record<string, string | number>) => string} */
const translateCounted = (one, many, n, values = {}) => translate(n === 1 ? one : many, { n, ...values });

export { translate as t, translateCounted as plural };
