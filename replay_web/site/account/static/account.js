/** Each form makes the call that it names, then says that it is done or shows the page anew. */
import { oldApi } from "../../../ui/static/api.js";
import { attempt, toast } from "../../../ui/static/ui.js";

for (const form of document.forms) {
  if (!form.dataset.call) continue;
  const [method, path] = /** @type {[Parameters<typeof oldApi>[0], string]} */ (form.dataset.call.split(" "));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter, async () => {
      await oldApi(method, path, Object.fromEntries(new FormData(form)));
      if (form.dataset.done) toast(form.dataset.done);
      else location.reload();
    });
  });
}
