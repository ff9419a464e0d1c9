/** The questions in a dialog, for the rules of one page. It is loaded when it is first asked for. */
import { api } from "./api.js";
import { el, fill, find } from "./dom.js";
import { followAnswers, readAnswers } from "./rule_questions.js";
import { chooseRules, noteSavedTable, readRules, rulesKey, tableOf } from "./rules.js";
import { attempt, openDialog, toast } from "./ui.js";
import { t } from "./words.js";

/** @type {Promise<unknown> | undefined} */
let styled;

const loadStyles = () =>
  (styled ??= new Promise((resolve) => {
    const href = new URL("rule_questions.css", import.meta.url);
    document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  }));

/**
 * @param {HTMLElement} box What `rules_fields` rendered.
 * @param {Element} button
 */
export async function changeRules(box, button) {
  const body = { rules: readRules(box), seats: !box.hasAttribute("data-without-seats") };
  const loaded = await attempt(button, () => Promise.all([api("POST /rules/questions", { body }), loadStyles()]));
  if (!loaded) return;
  const root = el("div");
  root.innerHTML = loaded[0].html;
  const summary = el("b", { role: "status" }, find(".rules-text", HTMLElement, box).textContent);
  const answer = followAnswers(root, (text) => fill(summary, text));

  const useHere = () => {
    dialog.close();
    chooseRules(box, readAnswers(root));
  };
  const remember = async () => {
    const rules = { ...readAnswers(root), ...(!body.seats && { seats: mine.seats }) };
    const table = await attempt(keep, () => api("PUT /my-table/rules", { body: { rules } }));
    if (!table) return;
    noteSavedTable(table);
    useHere();
    toast(t("Saved as your table. Every page now starts from these rules."));
  };
  const { mine, title } = tableOf(box);
  const keep = el("button", { class: "button", type: "button", onclick: remember }, t("Save as my table"));
  const once = el("button", { class: "button primary", type: "button", onclick: useHere }, t("Use just here"));
  const usual = { ...mine, ...(!body.seats && { seats: body.rules.seats }) };
  const back =
    rulesKey(usual) !== rulesKey(body.rules) &&
    el("button", { class: "button", type: "button", title, onclick: () => answer(usual) }, t("Back to my usual rules"));
  const foot = el("div", { class: "ask-foot" }, summary, el("div", { class: "row" }, keep, once));
  const dialog = openDialog(t("How does your table play?"), back, root, foot);
  dialog.classList.add("ask-dialog");
}
