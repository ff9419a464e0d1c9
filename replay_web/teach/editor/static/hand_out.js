/** A published lesson's link, and who may open it. */
import { api } from "../../../ui/static/api.js";
import { fill, find } from "../../../ui/static/dom.js";
import { attempt, shareBox, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import "./start_buttons.js";

/** @import { Answer } from "../../../ui/routes.js" */

const { lesson = "" } = find("#link").dataset;
fill(find("#link"), shareBox(`/learn/lessons/${lesson}`));

const chosen = () => find("#access :checked", HTMLInputElement);
let saved = chosen();
find("#access").addEventListener("change", async () => {
  const wanted = chosen();
  const access = /** @type {Answer<"PATCH /lessons/{lesson_id}">["access"]} */ (wanted.value);
  if (await attempt(null, () => api("PATCH /lessons/{lesson_id}", { lesson_id: lesson, body: { access } }))) {
    saved = wanted;
    toast(t("All changes saved"));
  }
  saved.checked = true;
  find("#closed").hidden = saved.value !== "private";
});
