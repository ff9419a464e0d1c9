/** The account page. Each form makes its call, then says that it is done or shows the page anew. */
import { api, ApiError } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { download } from "../../../ui/static/downloads.js";
import { reloadPage } from "../../../ui/static/taps.js";
import { attempt, toast } from "../../../ui/static/ui.js";

/** @type {Record<string, (fields: Record<"name" | "password" | "new_password", string>) => Promise<unknown>>} */
const CALLS = {
  register,
  rename: (body) => api("PATCH /account", { body }),
  erase: (body) => api("DELETE /account", { body }),
  "sign-in": (body) => api("POST /account/session", { body }),
  "sign-out": () => api("DELETE /account/session"),
  password: (body) => api("PUT /account/password", { body }),
};

/**
 * Make the account. If a reply was lost it may have been made already, and then a refusal means: sign in to it.
 * @param {{name: string, password: string}} body
 */
async function register(body) {
  try {
    await api("POST /account", { body });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // The history keeps it through a reload, after which this device may be a new guest.
    if (error.mayPass) history.replaceState({ unanswered: body.name }, "");
    if (error.status !== 409 || history.state?.unanswered !== body.name) throw error;
    await api("POST /account/session", { body }).catch(() => Promise.reject(error));
  }
  history.replaceState(null, "");
}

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
      else {
        // A reload keeps its place, and it is the top that says who is signed in.
        scrollTo(0, 0);
        reloadPage();
      }
    });
  });
}

const exportLink = find("#export", HTMLAnchorElement);
exportLink.addEventListener("click", async (event) => {
  // A download goes by the cookie alone, so first ask whether that is still this page's visitor's.
  event.preventDefault();
  if (await attempt(exportLink, () => api("GET /account"))) download(exportLink, exportLink.href);
});
