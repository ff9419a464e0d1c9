/** The printing page. Its forms lead straight to the PDFs, which in-app browsers can open too. */
import { readRules } from "../../../ui/static/rules.js";
import { toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(".paper-kinds form"))) {
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of Object.entries(readRules(form))) formData.set(name, String(value));
  });
  form.addEventListener("submit", () => toast(t("Making the PDF. It can take a few seconds.")));
}
