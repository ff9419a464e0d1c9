/** The form of the open step. */
import { oldApi } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { answerFields } from "./answers.js";
import { pickFace } from "./card_fields.js";
import { button } from "./buttons.js";
import { addButton, append, group, listItems, noWords, Place, wordsField } from "./fields.js";
import { KIND_FIELDS } from "./kind_fields.js";
import { rulesField } from "./lesson_form.js";
import { stepTools } from "./step_list.js";

/**
 * @param {import("./draft.js").Draft} draft
 * @param {HTMLElement} engine Holds the engine's answers.
 * @param {import("./preview.js").Preview} preview
 */
export function stepForm(draft, engine, preview) {
  const step = new Place(draft);
  const { kind, id } = step.value;
  const { name, purpose } = draft.catalogue.kinds[kind];
  const number = draft.lesson.steps.findIndex((each) => each.id === id) + 1;
  const read = kind === "text" || kind === "walk";
  const placeholder = read || kind === "choice" ? undefined : t("Leave this empty for the usual question.");
  const words = wordsField(read ? t("What you tell pupils") : t("The question"), step.at("text"), {
    rows: read ? 3 : 1,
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
    ...(read
      ? []
      : [
          el("hr"),
          group(
            t("Hints, from gentle to plain"),
            listItems(hints, (hint, index) => wordsField(t("Hint {n}", { n: index + 1 }), hint, { bare: true })),
            addButton(t("Add a hint"), hints, () => append(hints, noWords())),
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

/** @param {Place} picture */
function pictureField(picture) {
  const path = `${picture.draft.path}/pictures`;
  if (picture.value) {
    return [
      el("img", { class: "picture-chosen", src: `/api/v1${path}/${picture.value}`, alt: t("The lesson's picture") }),
      button("close", t("Remove the picture"), () => picture.set(null), { class: "quiet small" }),
    ];
  }
  const file = el("input", { type: "file", accept: "image/*,.heic", hidden: true });
  const add = button("picture", t("Add a picture"), () => file.click(), { class: "quiet small" });
  file.addEventListener("change", () =>
    attempt(add, async () => {
      const [chosen] = file.files ?? [];
      file.value = "";
      if (chosen) picture.set((await oldApi("POST", path, chosen)).key);
    }),
  );
  return [add, file];
}

/** @param {Place} rules */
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
