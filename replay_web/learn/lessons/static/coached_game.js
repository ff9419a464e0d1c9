/** After the course, one tap deals a game like its last: the same bots, and the coach's help. */
import { api } from "../../../ui/static/api.js";
import { pageData } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/** @import { Rules } from "openapi" */

/** @type {Rules} */
const rules = pageData("coached-rules");
const link = document.querySelector("[data-coached]");
link?.addEventListener("click", (event) => {
  event.preventDefault();
  const seats = rules.seats === 2 ? ["human", "beginner"] : ["human", "beginner", "beginner"];
  const body = { rules, seats, help: true, timers: false };
  attempt(link, async () => goTo(`/play/${(await api("POST /tables", { body })).id}`));
});
