/** Beginning a notebook. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { followPeople, readSetup } from "./setup.js";

const form = find("#setup", HTMLFormElement);
followPeople(form);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const { id } = await api("POST /notebooks", { body: { ...readSetup(form), pad: form.dataset.pad || null } });
    goTo(`/records/notebooks/${id}`, { replace: true });
  });
});
