/** Form controls, each bound to one value in the draft. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { languagesOf } from "./languages.js";

/** @typedef {import("../../../ui/static/dom.js").Child} Child */

/** Reads and writes one value by its path within the open step, or within the lesson when none is open. */
export class Binding {
  /**
   * @param {import("./draft.js").Draft} draft
   * @param {(string | number)[]} [path]
   * @param {string | null} [step]
   */
  constructor(draft, path = [], step = draft.open) {
    this.draft = draft;
    this.path = path;
    this.step = step;
  }

  /** @param {(string | number)[]} path */
  at(...path) {
    return new Binding(this.draft, [...this.path, ...path], this.step);
  }

  /** @returns {any} */
  get value() {
    return this.#follow(this.draft.lesson, this.path);
  }

  /**
   * @param {unknown} value
   * @param {unknown} [field] The control, if it already shows the value and must not be redrawn.
   */
  set(value, field) {
    new Binding(this.draft, this.path.slice(0, -1), this.step).assign(
      { [this.path[this.path.length - 1]]: value },
      field,
    );
  }

  /**
   * Set several of this value's fields as one change.
   * @param {Record<string, unknown>} values
   * @param {unknown} [field]
   */
  assign(values, field) {
    // Another tab may have deleted the step while a dialog was open.
    this.draft.change((lesson) => Object.assign(this.#follow(lesson, this.path) ?? {}, values), { field });
  }

  /**
   * @param {import("./types.js").Lesson} lesson
   * @param {(string | number)[]} path
   */
  #follow(lesson, path) {
    /** @type {any} */
    const root = this.step ? lesson.steps.find(({ id }) => id === this.step) : lesson;
    return path.reduce((value, key) => value?.[key], root);
  }
}

export const emptyWords = () => ({ zh: "", en: "" });

/**
 * Controls under one heading.
 * @param {string} label
 * @param {...(Child | Child[])} content
 */
export function group(label, ...content) {
  return el("fieldset", { class: "field" }, el("legend", {}, label), el("div", { class: "stack tight" }, ...content));
}

/**
 * Text in each of the lesson's languages.
 * @param {string} label
 * @param {Binding} binding
 * @param {{rows?: number, placeholder?: string, title?: boolean, bare?: boolean}} [options]
 *   A `title` is one plain line; a `bare` field's label is for screen readers alone.
 */
export function wordsField(label, binding, { rows = 1, placeholder, title = false, bare = false } = {}) {
  const languages = languagesOf(binding.draft);
  const { limits } = binding.draft;
  const boxes = languages.map((language) => {
    const name = language === "zh" ? "中文" : "English";
    const attributes = {
      lang: language,
      placeholder,
      maxlength: title ? limits.title : limits.text,
      "aria-label": languages.length > 1 ? `${label} (${name})` : label,
      "data-place": binding.at(language).path.join("."),
    };
    const box = title ? el("input", attributes) : el("textarea", { ...attributes, rows });
    box.value = binding.value[language];
    // Half of an emoji, cut by a paste that was too long, is not text that can be sent.
    box.addEventListener("input", () => binding.at(language).set(box.value.replace(/\p{Surrogate}/gu, ""), box));
    return languages.length > 1
      ? el("div", { class: "in-language" }, el("span", { "aria-hidden": "true" }, language === "zh" ? "中" : "EN"), box)
      : box;
  });
  return el("div", { class: "field words" }, !bare && el("span", { "aria-hidden": "true" }, label), boxes);
}

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function checkField(label, binding) {
  const box = el("input", { type: "checkbox", checked: binding.value, onchange: () => binding.set(box.checked) });
  return el("label", { class: "check" }, box, label);
}

/**
 * A few choices, side by side.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => void} onchoose
 */
export function segments(label, choices, chosen, onchoose) {
  const buttons = choices.map(([value, text]) =>
    el("button", { type: "button", "aria-pressed": String(value === chosen), onclick: () => onchoose(value) }, text),
  );
  return group(label, el("div", { class: "segments" }, buttons));
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {[any, string][]} choices
 */
export function choiceField(label, binding, choices) {
  if (choices.length <= 4) return segments(label, choices, binding.value, (value) => binding.set(value));
  const options = choices.map(([value, text]) => el("option", { selected: value === binding.value }, text));
  const select = el("select", { onchange: () => binding.set(choices[select.selectedIndex][0]) }, options);
  return el("label", { class: "field" }, el("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function numberField(label, binding) {
  const oninput = () => binding.set(Math.min(999, Math.max(0, Math.trunc(Number(input.value)))), input);
  const input = el("input", { type: "number", inputmode: "numeric", min: 0, max: 999, value: binding.value, oninput });
  return el("label", { class: "field" }, el("span", {}, label), input);
}

/**
 * A row for each item of a list, with a button that removes it.
 * @param {Binding} binding
 * @param {(item: Binding, index: number) => Child | Child[]} draw
 */
export function listItems(binding, draw) {
  /** @type {unknown[]} */
  const items = binding.value;
  const without = (/** @type {number} */ index) =>
    binding.value.filter((/** @type {unknown} */ _, /** @type {number} */ at) => at !== index);
  return items.map((_, index) =>
    el(
      "div",
      { class: "item" },
      el("div", { class: "stack tight grow" }, draw(binding.at(index), index)),
      button("close", t("Remove"), () => binding.set(without(index)), { bare: true }),
    ),
  );
}

/**
 * Add an item to a list, and put the cursor in its first box.
 * @param {Binding} binding
 * @param {unknown} item
 */
export function append(binding, item) {
  const index = binding.value.length;
  binding.set([...binding.value, item]);
  const box = document.querySelector(`[data-place^="${binding.at(index).path.join(".")}."]`);
  if (box instanceof HTMLElement) box.focus();
}

/**
 * @param {string} label
 * @param {Binding} list
 * @param {(event: {currentTarget: HTMLElement}) => unknown} onclick
 */
export function addButton(label, list, onclick) {
  return el(
    "div",
    { class: "row" },
    button("plus", label, onclick, { disabled: list.value.length >= list.draft.limits.items }),
  );
}
