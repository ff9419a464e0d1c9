/** The form of the open step. */
import { api } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { answerFields } from "./answers.js";
import { pickFace } from "./card_fields.js";
import { button } from "./buttons.js";
import { addButton, append, group, listItems, emptyWords, Binding, wordsField } from "./fields.js";
import { KIND_FIELDS } from "./kind_fields.js";
import { rulesField } from "./lesson_form.js";
import { stepTools } from "./step_list.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {HTMLElement} engine Holds the engine's answers.
 * @param {import("./preview.js").Preview} preview
 */
export function stepForm(draft, engine, preview) {
  const step = new Binding(draft);
  /** @type {import("./types.js").Step} */
  const { kind, id } = step.value;
  const { name, purpose } = draft.catalogue.kinds[kind];
  const number = draft.lesson.steps.findIndex((each) => each.id === id) + 1;
  const onlyRead = kind === "text" || kind === "walk";
  const placeholder = onlyRead || kind === "choice" ? undefined : t("Leave this empty for the usual question.");
  const words = wordsField(onlyRead ? t("What you tell pupils") : t("The question"), step.at("text"), {
    rows: onlyRead ? 3 : 1,
    placeholder,
  });
  const hints = step.at("hints");
  return [
    el(
      "div",
      { class: "step-head" },
      el("h2", {}, `${t("Step {n}", { n: number })} · ${name}`),
      el("p", { class: "muted small" }, purpose),
      stepTools(draft),
    ),
    el(
      "div",
      { class: "stack tight" },
      words,
      el("div", { class: "row" }, cardInserter(words), pictureField(step.at("picture"))),
    ),
    ...KIND_FIELDS[kind](step),
    ...("accept" in step.value ? [el("hr"), ...answerFields(step, engine, preview)] : []),
    ...(onlyRead
      ? []
      : [
          el("hr"),
          group(
            t("Hints, from gentle to plain"),
            listItems(hints, (hint, index) => wordsField(t("Hint {n}", { n: index + 1 }), hint, { bare: true })),
            addButton(t("Add a hint"), hints, () => append(hints, emptyWords())),
          ),
          wordsField(t("What you say once it is answered (optional)"), step.at("explanation")),
        ]),
    step.value.hand && ownRules(step.at("rules")),
  ];
}

/**
 * A button that puts a card's picture at the cursor.
 * @param {HTMLElement} words
 */
function cardInserter(words) {
  let box = /** @type {HTMLTextAreaElement} */ (words.querySelector("textarea"));
  words.addEventListener("focusin", ({ target }) => target instanceof HTMLTextAreaElement && (box = target));
  /** @param {string} face */
  const insert = (face) => {
    const { selectionStart: start, selectionEnd: end, value } = box;
    // Cards put in one after another stay together.
    const joins = value.slice(0, start).endsWith("]]");
    box.setRangeText(joins ? `${face}]]` : `[[${face}]]`, joins ? start - 2 : start, end, "end");
    box.dispatchEvent(new Event("input"));
    box.focus();
  };
  return button("cards", t("Insert a card"), () => pickFace(t("Insert a card"), insert), { class: "quiet small" });
}

/** @param {Binding} picture */
function pictureField(picture) {
  const draft_id = picture.draft.id;
  if (picture.value) {
    return [
      el("img", {
        class: "picture-chosen",
        src: `/api/v1/drafts/${draft_id}/pictures/${picture.value}`,
        alt: t("The lesson's picture"),
      }),
      button("close", t("Remove the picture"), () => picture.set(null), { class: "quiet small" }),
    ];
  }
  const file = el("input", { type: "file", accept: "image/*,.heic", hidden: true });
  const add = button("picture", t("Add a picture"), () => file.click(), { class: "quiet small" });
  file.addEventListener("change", () =>
    attempt(add, async () => {
      const [chosen] = file.files ?? [];
      file.value = "";
      if (chosen) picture.set((await api("POST /drafts/{draft_id}/pictures", { draft_id, body: chosen })).key);
    }),
  );
  return [add, file];
}

/** @param {Binding} rules */
function ownRules(rules) {
  const onchange = () => rules.set(box.checked ? rules.draft.lesson.rules : null);
  const box = el("input", { type: "checkbox", checked: Boolean(rules.value), onchange });
  return el(
    "div",
    { class: "stack tight" },
    el("label", { class: "check" }, box, t("This step has house rules of its own")),
    rules.value && rulesField(rules),
  );
}
