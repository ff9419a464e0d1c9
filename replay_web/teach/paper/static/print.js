/** The printing page. Its forms lead straight to the PDFs, which in-app browsers can open too. */
import { find } from "../../../ui/static/dom.js";
import { download } from "../../../ui/static/downloads.js";
import { readRules } from "../../../ui/static/rules.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(".paper-kinds form"))) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter ?? form;
    const url = new URL(button.getAttribute("formaction") ?? form.action, location.href);
    new FormData(form).forEach((value, name) => url.searchParams.set(name, String(value)));
    const rules = form.hasAttribute("data-takes-rules") ? readRules(find(".paper-rules")) : {};
    for (const [name, value] of Object.entries(rules)) url.searchParams.set(name, String(value));
    download(button, url.href, null);
  });
}
