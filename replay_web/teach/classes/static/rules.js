/** The page on which a teacher says how the class plays. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { onTableChosen } from "../../../ui/static/table_form.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

const class_id = find("#class").dataset.id ?? "";

/** @param {import("openapi").TableSetup | null} table */
async function give(table) {
  await api("PATCH /classes/{class_id}", { class_id, body: { table } });
  if (table && find("#mine-too", HTMLInputElement).checked) await api("PUT /my-table", { body: table });
  goTo(`/teach/classes/${class_id}`);
}

onTableChosen(give);
const takeBack = document.querySelector("#take-back");
takeBack?.addEventListener("click", () => attempt(takeBack, () => give(null)));
