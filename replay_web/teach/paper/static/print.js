/** The printing page. Its forms lead straight to the PDFs, which in-app browsers can open too. */
import { download } from "../../../ui/static/downloads.js";

for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(".paper-kinds form"))) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const button = event.submitter ?? form;
    const url = new URL(button.getAttribute("formaction") ?? form.action, location.href);
    new FormData(form).forEach((value, name) => url.searchParams.set(name, String(value)));
    download(button, url.href, null);
  });
}
