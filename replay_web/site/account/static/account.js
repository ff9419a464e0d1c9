/** The account page. Each form makes its call, then says that it is done or shows the page anew. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { download } from "../../../ui/static/downloads.js";
import { reloadPage } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";

/** @type {Record<string, (fields: Record<"name" | "password" | "new_password", string>) => Promise<unknown>>} */
const CALLS = {
  register: (body) => api("POST /account", { body }),
  rename: (body) => api("PATCH /account", { body }),
  erase: (body) => api("DELETE /account", { body }),
  "sign-in": (body) => api("POST /account/session", { body }),
  "sign-out": () => api("DELETE /account/session"),
  password: (body) => api("PUT /account/password", { body }),
};

for (const form of document.forms) {
  const call = CALLS[form.dataset.call ?? ""];
  if (!call) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter, async () => {
      const data = new FormData(form);
      const [name, password, new_password] = ["name", "password", "new_password"].map((key) =>
        String(data.get(key) ?? ""),
      );
      await call({ name, password, new_password });
      if (form.dataset.done) toast(form.dataset.done);
      else reloadPage();
    });
  });
}

const exportLink = find("#export", HTMLAnchorElement);
exportLink.addEventListener("click", async (event) => {
  // A download goes by the cookie alone, so first ask whether that is still this page's visitor's.
  event.preventDefault();
  if (await attempt(exportLink, () => api("GET /account"))) download(exportLink, exportLink.href);
});
