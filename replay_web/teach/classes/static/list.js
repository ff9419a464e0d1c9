/** Starting a class. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { onSubmit } from "./forms.js";

const form = find("#new-class", HTMLFormElement);
onSubmit(form, async ({ name }) => {
  const { id } = await api("POST /classes", { body: { name } });
  const query = form.dataset.then;
  goTo(query ? `/teach/classes/${id}/tasks/new${query}` : `/teach/classes/${id}`);
});
