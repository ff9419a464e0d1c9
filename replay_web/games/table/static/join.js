/** Taking a seat, or a spectator's place, from an invitation. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

const form = find("#join", HTMLFormElement);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { table = "", code } = form.dataset;
  const watch = event.submitter?.getAttribute("value") === "watch";
  attempt(event.submitter, async () => {
    const name = new FormData(form).get("name")?.toString();
    await api("POST /tables/{table_id}/join", { table_id: table, body: { code, watch, name } });
    goTo(`/play/${table}`, { replace: true });
  });
});
