/** Taking a seat, or a spectator's place, from an invitation. */
import { oldApi } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { attempt } from "../../../ui/static/ui.js";

const form = find("#join", HTMLFormElement);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { table, code } = form.dataset;
  const watch = event.submitter?.getAttribute("value") === "watch";
  attempt(event.submitter, async () => {
    await oldApi("POST", `/tables/${table}/join`, { code, watch, name: new FormData(form).get("name") });
    location.replace(`/play/${table}`);
  });
});
