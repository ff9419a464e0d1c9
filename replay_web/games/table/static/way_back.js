/** In the viewer: the way back to the match in which this game was played. */
import { api } from "../../../ui/static/api.js";
import { find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";
import { followMatch } from "./next_game.js";

const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".way-back"));
let table = links[0].dataset.table ?? "";
let standIn = false;

const bar = document.querySelector(".match-call");
if (bar) {
  document.body.prepend(bar);
  const notice = find("p", HTMLElement, bar);
  const showBar = () => bar.classList.toggle("shown", notice.matches(".calling"));
  new MutationObserver(showBar).observe(notice, { attributeFilter: ["class"] });
  followMatch(table, notice, ({ id, players, seat, result }) => {
    table = id;
    for (const link of links) link.href = `/play/${id}`;
    standIn = !result && seat !== null && players[seat].trustee;
  });
}

// Whoever comes back to a seat that a bot is playing wants to play it.
for (const link of links) {
  link.addEventListener("click", (event) => {
    if (!standIn) return;
    event.preventDefault();
    attempt(link, async () => {
      await api("POST /tables/{table_id}/join", { table_id: table, body: {} });
      goTo(link.href);
    });
  });
}
