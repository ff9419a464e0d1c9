/** Starting a score pad. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { followPeople, readSetup } from "./setup.js";

const form = find("#setup", HTMLFormElement);
/** The notebook whose game is to be entered. */
const notebook = new URLSearchParams(location.search).get("notebook");
followPeople(form);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const pad = await api("POST /pads", { body: readSetup(form) });
    goTo(`/calculator/pads/${pad.id}${notebook ? `?${new URLSearchParams({ notebook })}` : ""}`);
  });
});
