/** "Add this position to a lesson", wherever a position is shown. */
import { api } from "../../../ui/static/api.js";
import { el } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, openDialog, toast } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";

const NEW = "";

document.head.append(el("link", { rel: "stylesheet", href: new URL("dialogs.css", import.meta.url).pathname }));

/** @param {import("openapi").StepPosition} position A game with its event and seat, or a hand with its rules. */
export async function addPosition(position) {
  const [{ offers }, { drafts }] = await Promise.all([
    api("POST /drafts/offers", { body: position }),
    api("GET /drafts"),
  ]);
  const kinds = offers.map(({ kind, name, purpose }, at) =>
    el(
      "label",
      { class: "choice-tile tinted" },
      el("input", { type: "radio", name: "kind", value: kind, checked: !at }),
      el("span", {}, el("b", {}, name), el("span", { class: "muted small" }, purpose)),
    ),
  );
  const lessons = drafts.map(({ id, title, steps }) =>
    el("option", { value: id }, `${title} · ${plural("{n} step", "{n} steps", steps)}`),
  );
  const into = el("select", {}, lessons, el("option", { value: NEW }, t("A new lesson")));
  const submit = el("button", { class: "button primary" }, t("Add to the lesson"));

  async function add() {
    // The new draft's id goes into the option, so that trying again after a refusal starts no second lesson.
    if (into.value === NEW)
      into.selectedOptions[0].value = (await api("POST /drafts", { body: { my_table: true } })).id ?? NEW;
    const draft = into.value;
    const kind = new FormData(form).get("kind")?.toString();
    const step = await api("POST /drafts/{draft_id}/steps", { draft_id: draft, body: { ...position, kind } });
    dialog.close();
    toast(t("Added to the lesson."), {
      action: { label: t("Open the lesson"), run: () => goTo(`/teach/drafts/${draft}?step=${step.id}`) },
    });
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, add);
  };
  const form = el(
    "form",
    { class: "stack", onsubmit },
    el(
      "fieldset",
      { class: "field" },
      el("legend", {}, t("What pupils do with it")),
      el("div", { class: "stack tight" }, kinds),
    ),
    el("label", { class: "field" }, el("span", {}, t("Which lesson")), into),
    submit,
  );
  const dialog = openDialog(t("Add this position to a lesson"), form);
  dialog.classList.add("roomy");
}
