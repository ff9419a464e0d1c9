/** The game's own words in running text, each a button that tells its meaning. */
import { el } from "./dom.js";
import { openDialog } from "./ui.js";
import { words } from "./words.js";

const longestFirst = [...Object.keys(words.terms), ...words.notTerms].sort((a, b) => b.length - a.length);
const PATTERN = new RegExp(`(${longestFirst.join("|")})`);

/**
 * Text with the first use of each term made tappable.
 * @param {string} text
 * @param {Set<string>} [used] Terms that are already marked.
 */
export function withTerms(text, used = new Set()) {
  const fragment = document.createDocumentFragment();
  text.split(PATTERN).forEach((part, index) => {
    const fresh = index % 2 === 1 && part in words.terms && !used.has(part);
    fragment.append(fresh ? termButton(part) : part);
    if (fresh) used.add(part);
  });
  return fragment;
}

/**
 * No <button>, since a line may break on either side of one, and leave a 。 at the start of the next.
 * @param {string} term
 */
function termButton(term) {
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    explain(term);
  }
  return el("span", { class: "term", role: "button", tabindex: 0, onclick: () => explain(term), onkeydown }, term);
}

/**
 * The same for all the text in an element, links, buttons and headings aside.
 * @param {Element} root
 */
export function markTerms(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  const used = new Set();
  for (const text of texts) {
    if (text.parentElement?.closest("a, button, .term, label, summary, code, script, textarea, h1, h2, h3")) continue;
    text.replaceWith(withTerms(text.data, used));
  }
}

/** @param {string} term */
function explain(term) {
  const [pinyin, meaning] = words.terms[term];
  openDialog(`${term} ${pinyin}`, el("p", {}, withTerms(meaning, new Set([term]))));
}

/** @type {Record<string, [term: string, meaning: string]>} */
const GLOSSES = {
  ju: ["句", "sentence"],
  kan: ["坎", "three in hand"],
  kou: ["口", "two of a group"],
  dui: ["对", "three, claimed"],
  zhao: ["招", "four, claimed"],
  tong: ["统", "four, declared"],
  fan: ["泛", "five, declared"],
  zhaofan: ["招泛", "five, claimed"],
  win: ["和牌", "win"],
};

/**
 * How a group or a call is said and what it is, for a reader of English.
 * @param {string} kind
 */
export function gloss(kind) {
  if (!(kind in GLOSSES) || document.documentElement.lang !== "en") return null;
  const [term, meaning] = GLOSSES[kind];
  return el("small", { class: "gloss" }, el("i", {}, words.terms[term][0]), " ", el("span", {}, meaning));
}
