/** Starting a class. */
import { oldApi } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { onSubmit } from "./forms.js";

const form = find("#new-class", HTMLFormElement);
onSubmit(form, async ({ name }) => {
  const { id } = await oldApi("POST", "/classes", { name });
  location.assign(`/teach/classes/${id}${form.dataset.then}`);
});
