/** The form for the lesson's title and settings. */
import { el, find } from "../../../ui/static/dom.js";
import { download } from "../../../ui/static/downloads.js";
import { readRules, writeRules } from "../../../ui/static/rules.js";
import { attempt, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { button } from "./buttons.js";
import { group, Binding, wordsField } from "./fields.js";
import { keepPageLanguage, languagesOf } from "./languages.js";

/** @param {Binding} rules */
export function rulesField(rules) {
  const fields = el("div", {}, find("#rules-fields", HTMLTemplateElement).content.cloneNode(true));
  const known = rules.draft.applied(rules.value);
  writeRules(fields, known);
  fields.addEventListener("input", () => rules.set({ ...rules.value, ...readRules(fields) }, fields));
  const unknown = Object.keys(rules.value).filter((name) => !Object.hasOwn(known, name));
  const notice = t("These rules are unknown here. They are kept, and not applied: {names}", {
    names: unknown.join(", "),
  });
  return el(
    "div",
    { class: "stack tight" },
    fields,
    unknown.length > 0 && el("p", { class: "notice warn small" }, notice),
  );
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {() => Promise<boolean>} save
 */
export function lessonForm(draft, save) {
  const lesson = new Binding(draft);
  const onchange = () => {
    draft.bilingual = both.checked;
    const before = draft.lesson;
    if (!both.checked) draft.change(keepPageLanguage);
    if (draft.lesson !== before) toast(t("The other language is taken out. Undo brings it back."));
    draft.show(null);
  };
  const both = el("input", { type: "checkbox", checked: languagesOf(draft).length > 1, onchange });
  /** @param {{currentTarget: HTMLElement}} event */
  const exportFile = async ({ currentTarget }) =>
    (await attempt(currentTarget, save)) && download(currentTarget, `/api/v1/drafts/${draft.id}/file`);
  return [
    el("h2", {}, t("Title and settings")),
    wordsField(t("The lesson's title"), lesson.at("title"), { title: true }),
    wordsField(t("What it teaches, in a line (optional)"), lesson.at("summary"), { title: true }),
    el("label", { class: "check" }, both, t("Write in both Chinese and English")),
    el(
      "div",
      {},
      rulesField(lesson.at("rules")),
      el(
        "p",
        { class: "muted small" },
        t(
          "The engine's answers follow the rules, and a step that becomes impossible is kept and marked. Check your own words and listed answers. A recorded game keeps the rules that it was played under.",
        ),
      ),
    ),
    group(
      t("Take it to another server"),
      el("div", { class: "row" }, button("download", t("Export as a file"), exportFile)),
      el("p", { class: "muted small" }, t("One file holds the whole lesson, with its games and pictures.")),
    ),
  ];
}
