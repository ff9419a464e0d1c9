/** A pupil's list of homework. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, confirmed } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import "./deal_buttons.js";

const class_id = find("#place").dataset.id ?? "";

const leave = find("#leave");
leave.addEventListener("click", async () => {
  const code = find("#personal-code").textContent ?? "";
  const text = t("Your work stays with your teacher. To come back you need your personal code: {code}", { code });
  if (!(await confirmed(leave.textContent ?? "", text, t("Leave the class")))) return;
  await attempt(leave, () => api("POST /classes/{class_id}/leave", { class_id }).then(() => goTo("/join")));
});
