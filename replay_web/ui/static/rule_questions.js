/** The presets and questions of rule_questions.html. */
import { api, ApiError } from "./api.js";
import { fill, find } from "./dom.js";
import { describeRules, ruleValue, rulesKey } from "./rules.js";

/** @import { Rules } from "openapi" */

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
const all = (within, selector) => [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/** @type {(within: ParentNode, selector: string) => HTMLInputElement[]} */
const inputs = (within, selector) => all(within, selector).filter((each) => each instanceof HTMLInputElement);

/**
 * @param {HTMLElement} root
 * @returns {Rules}
 */
export function readAnswers(root) {
  const answers = all(root, "[data-asks]").map((question) => {
    const { value } = find("input:checked", HTMLInputElement, question);
    const text = value === "other" ? find("select", HTMLSelectElement, question).value : value;
    return [question.dataset.asks, ruleValue(text)];
  });
  return Object.fromEntries(answers);
}

/**
 * @param {HTMLElement} root
 * @param {Rules} rules
 */
function writeAnswers(root, rules) {
  for (const question of all(root, "[data-asks]")) {
    const text = String(rules[question.dataset.asks ?? ""]);
    if (find("input:checked", HTMLInputElement, question).value === text) continue;
    const radios = inputs(question, "input");
    const radio = radios.find(({ value }) => value === text);
    if (!radio) find("select", HTMLSelectElement, question).value = text;
    (radio ?? radios[radios.length - 1]).checked = true;
  }
}

/**
 * Keep the presets, the answers and the examples' counts in step.
 * @param {HTMLElement} root
 * @param {(text: string) => void} onsummary Given the answers in a line, whenever they change.
 * @returns {(rules: Rules) => void} Answers every question as these rules do.
 */
export function followAnswers(root, onsummary) {
  /** A preset says nothing of how many play. @type {(radio: HTMLElement) => Rules} */
  const presetOf = (radio) => ({ ...JSON.parse(radio.dataset.preset ?? ""), seats: readAnswers(root).seats });

  async function refresh() {
    const rules = readAnswers(root);
    const isCurrent = () => rulesKey(rules) === rulesKey(readAnswers(root));
    for (const radio of inputs(root, "[data-preset]")) radio.checked = rulesKey(presetOf(radio)) === rulesKey(rules);
    try {
      const { counts, moot, text, query } = await api("POST /rules/examples", { body: { rules } });
      describeRules(rules, { text, query });
      if (!isCurrent()) return;
      for (const count of all(root, "[data-count]")) fill(count, counts[count.dataset.count ?? ""]);
      for (const question of all(root, "[data-asks]:not([data-asks=seats])"))
        question.hidden = moot.includes(question.dataset.asks ?? "");
      onsummary(text);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!isCurrent()) return;
      for (const count of all(root, "[data-count]")) fill(count);
      onsummary(error.message);
    }
  }

  root.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.dataset.preset) writeAnswers(root, presetOf(target));
    if (target instanceof HTMLSelectElement) inputs(target.parentElement ?? root, "input")[0].checked = true;
    refresh();
  });

  // On a slow line, answers are given before this script has come.
  const early = inputs(root, "input:checked").filter((input) => !input.defaultChecked);
  const preset = early.find((input) => input.dataset.preset);
  if (preset) writeAnswers(root, presetOf(preset));
  for (const input of early) input.checked = true;
  if (early.length) refresh();

  return (rules) => {
    writeAnswers(root, rules);
    refresh();
  };
}
