/** A lesson's words on the page: terms that can be tapped, and pinyin for readers of English. */
import { el } from "../../../ui/static/dom.js";
import { markTerms } from "../../../ui/static/terms.js";
import { words } from "../../../ui/static/words.js";

/** @type {Record<string, string>} */
const PINYIN = {
  和: "hú",
  过: "guò",
  庄: "zhuāng",
  公安花牌: "gōng ān huā pái",
  花牌: "huā pái",
  ...words.pinyin,
  ...Object.fromEntries(Object.entries(words.terms).map(([term, [pinyin]]) => [term, pinyin])),
};
const PATTERN = new RegExp(
  `(${Object.keys(PINYIN)
    .sort((a, b) => b.length - a.length)
    .join("|")})`,
);

/**
 * @param {string} html Markdown that the server rendered and cleaned.
 * @param {{terms?: boolean}} [options] `terms: false` is for words inside a button.
 */
export function prose(html, { terms = true } = {}) {
  const element = el("div", { class: "prose" });
  element.innerHTML = html;
  if (terms) markTerms(element);
  return element;
}

/**
 * In English, put pinyin over every card's name and every term, now and as the element changes.
 * @param {Element} root
 */
export function keepPinyin(root) {
  if (document.documentElement.lang !== "en") return;
  const observer = new MutationObserver(() => {
    addPinyin(root);
    observer.takeRecords();
  });
  addPinyin(root);
  observer.observe(root, { childList: true, subtree: true });
}

/** @param {Element} root */
function addPinyin(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    const parts = text.data.split(PATTERN);
    if (parts.length === 1 || text.parentElement?.closest("ruby, .named, .seat, .played, .ladder, .plan-group"))
      continue;
    const nodes = parts.map((part, at) => (at % 2 ? el("ruby", {}, part, el("rt", {}, PINYIN[part])) : part));
    // One element, so that a flex parent still sees one run of text.
    text.replaceWith(el("span", {}, nodes));
  }
}
