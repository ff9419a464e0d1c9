/** The house rules' line and its hidden fields, which the `rules_fields` macro renders. */
import { api, ApiError } from "./api.js";
import { fill, find } from "./dom.js";
import { t } from "./words.js";

/** @import { Rules, RulesFieldsData, RulesSummary } from "openapi" */

/** @param {ParentNode} within */
const fields = (within) => /** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll("[data-rule]"));

/** @param {ParentNode} within */
const boxIn = (within) =>
  within instanceof HTMLElement && within.matches(".rules-fields")
    ? within
    : find(".rules-fields", HTMLElement, within);

/** @type {(box: HTMLElement) => RulesFieldsData} */
const dataOf = (box) => JSON.parse(find("script", HTMLScriptElement, box).text);

/** @param {string} text A field's value. */
export const ruleValue = (text) => (/^(true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text);

/** @param {Rules} rules With every rule stated. Equal rules give equal text. */
export const rulesKey = (rules) => JSON.stringify(Object.entries(rules).sort());

/** @type {Map<string, Promise<RulesSummary>>} */
const summaries = new Map();
/** @type {{mine: Rules, title: string} | null} The visitor's table, if it was saved since the page came. */
let saved = null;

/**
 * The rules as chosen, ready to send.
 * @param {ParentNode} within
 * @returns {Rules}
 */
export function readRules(within) {
  return Object.fromEntries([...fields(within)].map((field) => [field.dataset.rule, ruleValue(field.value)]));
}

/**
 * @param {ParentNode} within
 * @param {Rules} rules One that is left out has its default.
 */
export function writeRules(within, rules) {
  const box = boxIn(within);
  /** @type {Rules} */
  const stated = { ...dataOf(box).defaults, ...rules };
  for (const field of fields(box)) field.value = String(stated[field.dataset.rule ?? ""]);
  showRules(box);
}

/**
 * Write the rules as if the user had chosen them.
 * @param {ParentNode} within
 * @param {Rules} rules
 */
export function chooseRules(within, rules) {
  writeRules(within, rules);
  for (const type of ["input", "change"]) fields(within)[0].dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * The rules in a line, and as the query of a link.
 * @param {Rules} rules
 * @param {RulesSummary} [known] What the server has already said of them.
 */
export function describeRules(rules, known) {
  const key = rulesKey(rules);
  const summary = known
    ? Promise.resolve(known)
    : (summaries.get(key) ?? api("POST /rules/summary", { body: { rules } }));
  summaries.set(key, summary);
  summary.catch(() => summaries.delete(key));
  return summary;
}

/**
 * The rules of the visitor's table, and what to call it.
 * @param {HTMLElement} box
 * @returns {{mine: Rules, title: string}}
 */
export const tableOf = (box) => saved ?? dataOf(boxIn(box));

/** @param {import("openapi").TableState} table */
export function noteSavedTable({ rules, title }) {
  saved = { mine: rules, title };
}

/** @param {HTMLElement} box */
async function showRules(box) {
  const { shown, shown_title, summary } = dataOf(box);
  describeRules(shown, summary);
  const rules = readRules(box);
  const { mine, title } = tableOf(box);
  // Where the page asks for the seats itself, they make no rules other than usual.
  const seats = box.hasAttribute("data-without-seats") ? { seats: rules.seats } : {};
  /** @param {Rules} others */
  const are = (others) => rulesKey(rules) === rulesKey({ ...others, ...seats });
  const origin = (are(shown) && shown_title) || (are(mine) ? title : t("Rules for this one only"));
  fill(find(".rules-origin", HTMLElement, box), origin);
  const { text } = await describeRules(rules).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    return { text: "…" };
  });
  if (rulesKey(rules) === rulesKey(readRules(box))) fill(find(".rules-text", HTMLElement, box), text);
}

/** Open the questions from any "Change", and keep each line true to fields that the browser refills. */
export function watchRulesFields() {
  document.addEventListener("click", async ({ target }) => {
    const button = target instanceof Element && target.closest("[data-change-rules]");
    const box = button && button.closest(".rules-fields");
    if (!button || !(box instanceof HTMLElement)) return;
    const { changeRules } = await import("./rules_dialog.js");
    changeRules(box, button);
  });
  const showAll = () => document.querySelectorAll(".rules-fields").forEach((box) => showRules(boxIn(box)));
  showAll();
  addEventListener("pageshow", showAll);
  addEventListener("online", showAll);
}
