/** Beginning a notebook. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { followPeople, readSetup, writeTime } from "./setup.js";

const form = find("#setup", HTMLFormElement);
followPeople(form);
// The next game of an earlier sitting is put a minute after the last, which keeps them in order.
const after = Date.parse(form.dataset.after ?? "");
writeTime(form, after ? new Date(after + 60_000) : new Date(), !after);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const { id } = await api("POST /notebooks", { body: { ...readSetup(form), pad: form.dataset.pad || null } });
    goTo(`/records/notebooks/${id}`, { replace: true });
  });
});
