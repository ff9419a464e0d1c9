/** The page that asks "How does your table play?". */
import { api } from "../../../ui/static/api.js";
import { el, find } from "../../../ui/static/dom.js";
import { onTableChosen } from "../../../ui/static/table_form.js";
import { attempt, openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { saveTable, showTable } from "./adopt.js";

onTableChosen(saveTable);

const follow = document.querySelector("#follow-class");
follow?.addEventListener("click", () => attempt(follow, () => api("POST /my-table/follow-class").then(showTable)));

document.querySelector("#share")?.addEventListener("click", () => {
  const about = t("Whoever opens this sees the rules as they are now, and can make them their own.");
  openDialog(t("Share my table's rules"), el("p", {}, about), shareBox(find("#share").dataset.link ?? ""));
});
