/** Starting a class. */
import { api } from "../../site/static/api.js";
import { find } from "../../site/static/dom.js";
import { onSubmit } from "./forms.js";

const form = find("#new-class", HTMLFormElement);
onSubmit(form, async ({ name }) => {
  const { id } = await api("POST", "/classes", { name });
  location.assign(`/teach/classes/${id}${form.dataset.then}`);
});
