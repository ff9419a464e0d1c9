/** The viewer's way to correct a noted game that has no notebook yet. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

const link = find("#open-notebook");
link.addEventListener("click", (event) => {
  event.preventDefault();
  attempt(null, async () => {
    const { id } = await api("POST /records/{game_id}/notebook", { game_id: link.dataset.game ?? "" });
    goTo(`/records/notebooks/${id}`);
  });
});
