/** Starting a score pad. The same people mostly meet again, so the last one fills the form. */
import { api } from "../../../ui/static/api.js";
import { find, pageData } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { readSetup, writeSetup } from "./setup.js";

const form = find("#setup", HTMLFormElement);
/** @type {import("openapi").PadState | null} */
const latest = pageData("latest");
if (latest) writeSetup(form, { ...latest, title: "" });

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(event.submitter, async () => {
    const pad = await api("POST /pads", { body: readSetup(form) });
    goTo(`/calculator/pads/${pad.id}`);
  });
});
