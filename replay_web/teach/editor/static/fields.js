/** Form controls, each bound to one place in the draft. */
import { el } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { languagesOf } from "./languages.js";

/** @typedef {import("../../../ui/static/dom.js").Child} Child */

/** One value of the open step, or of the lesson when none is open. */
export class Place {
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
    return new Place(this.draft, [...this.path, ...path], this.step);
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
    new Place(this.draft, this.path.slice(0, -1), this.step).assign(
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

export const noWords = () => ({ zh: "", en: "" });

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
 * @param {Place} place
 * @param {{rows?: number, placeholder?: string, title?: boolean, bare?: boolean}} [options]
 *   A `title` is one plain line; a `bare` field's label is for screen readers alone.
 */
export function wordsField(label, place, { rows = 1, placeholder, title = false, bare = false } = {}) {
  const languages = languagesOf(place.draft);
  const { limits } = place.draft;
  const boxes = languages.map((language) => {
    const name = language === "zh" ? "中文" : "English";
    const attributes = {
      lang: language,
      placeholder,
      maxlength: title ? limits.title : limits.text,
      "aria-label": languages.length > 1 ? `${label} (${name})` : label,
      "data-place": place.at(language).path.join("."),
    };
    const box = title ? el("input", attributes) : el("textarea", { ...attributes, rows });
    box.value = place.value[language];
    // Half of an emoji, cut by a paste that was too long, is not text that can be sent.
    box.addEventListener("input", () => place.at(language).set(box.value.replace(/\p{Surrogate}/gu, ""), box));
    return languages.length > 1
      ? el("div", { class: "in-language" }, el("span", { "aria-hidden": "true" }, language === "zh" ? "中" : "EN"), box)
      : box;
  });
  return el("div", { class: "field words" }, !bare && el("span", { "aria-hidden": "true" }, label), boxes);
}

/**
 * @param {string} label
 * @param {Place} place
 */
export function checkField(label, place) {
  const box = el("input", { type: "checkbox", checked: place.value, onchange: () => place.set(box.checked) });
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
 * @param {Place} place
 * @param {[any, string][]} choices
 */
export function choiceField(label, place, choices) {
  if (choices.length <= 4) return segments(label, choices, place.value, (value) => place.set(value));
  const options = choices.map(([value, text]) => el("option", { selected: value === place.value }, text));
  const select = el("select", { onchange: () => place.set(choices[select.selectedIndex][0]) }, options);
  return el("label", { class: "field" }, el("span", {}, label), select);
}

/**
 * @param {string} label
 * @param {Place} place
 */
export function numberField(label, place) {
  const oninput = () => place.set(Math.min(999, Math.max(0, Math.trunc(Number(input.value)))), input);
  const input = el("input", { type: "number", inputmode: "numeric", min: 0, max: 999, value: place.value, oninput });
  return el("label", { class: "field" }, el("span", {}, label), input);
}

/**
 * A row for each item of a list, with a button that removes it.
 * @param {Place} place
 * @param {(item: Place, index: number) => Child | Child[]} draw
 */
export function listItems(place, draw) {
  /** @type {unknown[]} */
  const items = place.value;
  const without = (/** @type {number} */ index) =>
    place.value.filter((/** @type {unknown} */ _, /** @type {number} */ at) => at !== index);
  return items.map((_, index) =>
    el(
      "div",
      { class: "item" },
      el("div", { class: "stack tight grow" }, draw(place.at(index), index)),
      button("close", t("Remove"), () => place.set(without(index)), { bare: true }),
    ),
  );
}

/**
 * Add an item to a list, and put the cursor in its first box.
 * @param {Place} place
 * @param {unknown} item
 */
export function append(place, item) {
  const index = place.value.length;
  place.set([...place.value, item]);
  const box = document.querySelector(`[data-place^="${place.at(index).path.join(".")}."]`);
  if (box instanceof HTMLElement) box.focus();
}

/**
 * @param {string} label
 * @param {Place} list
 * @param {(event: {currentTarget: HTMLElement}) => unknown} onclick
 */
export function addButton(label, list, onclick) {
  return el(
    "div",
    { class: "row" },
    button("plus", label, onclick, { disabled: list.value.length >= list.draft.limits.items }),
  );
}
