/** A drill's question as elements. No card here has a data-face, so the reading aid prints no name on it. */
import { el, icon } from "../../../ui/static/dom.js";

/** @import { DrillCardLabel, DrillKindLabel, DrillPicture, DrillQuestion } from "openapi" */

/**
 * @param {DrillQuestion} question
 * @param {DrillCardLabel[]} read The cards of this pile that are already named, as far as the page knows them.
 * @param {(option: number) => void} choose
 */
export function questionParts(question, read, choose) {
  const { pictures, name, at = 0 } = question;
  const named = name && el("p", { class: "named" }, label(name));
  const buttons = question.options.map((option, index) =>
    el(
      "button",
      { class: "button option", type: "button", "aria-keyshortcuts": index + 1, onclick: () => choose(index) },
      el("kbd", { "aria-hidden": "true" }, index + 1),
      "picture" in option ? picture(option.picture) : label(option),
    ),
  );
  const shown = pictures && (pictures.length > 1 ? fanned(pictures, at, read) : picture(pictures[0]));
  const parts = [
    el("h2", {}, question.prompt),
    shown ? el("div", { class: "felt stage" }, shown, named) : named,
    el("div", { class: shown ? "options" : "options felt" }, buttons),
  ];
  return { parts: parts.filter((part) => part !== null), buttons };
}

/**
 * @param {HTMLElement} button
 * @param {boolean} right
 */
export function markOption(button, right) {
  button.classList.add(right ? "good" : "bad");
  button.append(icon(right ? "check" : "close"));
}

/** @param {DrillPicture} picture */
function picture({ url, description, view, depth, tilt }) {
  const style = { "--depth": depth, "--tilt": `${tilt}deg` };
  return el(
    "span",
    { class: `card shown ${view}`, style },
    el("img", { src: url, alt: description, draggable: "false" }),
  );
}

/**
 * @param {DrillPicture[]} pictures
 * @param {number} at
 * @param {DrillCardLabel[]} read
 */
function fanned(pictures, at, read) {
  const cards = pictures.map((each, index) =>
    el(
      "li",
      { "aria-current": index === at && "true", style: { "--place": index - (pictures.length - 1) / 2 } },
      picture(each),
      el(
        "span",
        { class: "beside" },
        index === at ? [icon("left"), "?"] : index < at && read[index] && faceName(read[index]),
      ),
    ),
  );
  return el("ol", { class: "fanned", style: { "--count": pictures.length } }, cards);
}

/** @param {DrillCardLabel | DrillKindLabel} name */
function label(name) {
  if ("text" in name) return name.text;
  const glossed = document.documentElement.lang === "en";
  return [faceName(name), glossed && el("span", { class: "meaning" }, name.meaning)];
}

/** @param {DrillCardLabel} name */
function faceName({ face, pinyin }) {
  return el("span", { class: "face-name" }, el("b", { lang: "zh-CN" }, face), " ", el("span", {}, pinyin));
}
