/** A published lesson's link, and who may open it. */
import { api } from "../../../ui/static/api.js";
import { fill, find } from "../../../ui/static/dom.js";
import { attempt, confirmed, shareBox, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { homeworkWarning } from "./homework_warning.js";
import "./start_buttons.js";

/** @import { Answer } from "../../../ui/routes.js" */

const { lesson = "" } = find("#link").dataset;
fill(find("#link"), shareBox(`/learn/lessons/${lesson}`));

const choices = find("#access", HTMLFieldSetElement);
const chosen = () => find("#access :checked", HTMLInputElement);
let saved = chosen();

/** @param {HTMLInputElement} wanted */
async function share(wanted) {
  const access = /** @type {Answer<"PATCH /lessons/{lesson_id}">["access"]} */ (wanted.value);
  const warning = access === "private" && (await homeworkWarning(lesson));
  if (warning && !(await confirmed(t("Close this lesson to pupils?"), warning, t("Close it to pupils")))) return;
  await api("PATCH /lessons/{lesson_id}", { lesson_id: lesson, body: { access } });
  saved = wanted;
  toast(t("All changes saved"));
}

choices.addEventListener("change", async () => {
  await attempt(choices, () => share(chosen()));
  saved.checked = true;
  find("#closed").hidden = saved.value !== "private";
});
