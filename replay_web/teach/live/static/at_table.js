/** At a table that a live class has sent this phone to, or in its review: back to the room as soon as it moves on. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { follow } from "./follow.js";
import { whereIs } from "./table_trips.js";

const query = new URLSearchParams(location.search);
const room_id = query.get("live") ?? "";
let version = 0;

async function refresh() {
  const state = await api("GET /live/{room_id}", { room_id });
  version = state.version;
  if (whereIs(state) !== query.get("at")) goTo(`/live/${room_id}#back`, { replace: true });
  return state;
}

// The link to the review takes the way back with it.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href^='/records/']");
  if (!(link instanceof HTMLAnchorElement)) return;
  const url = new URL(link.href);
  for (const name of ["live", "at"]) url.searchParams.set(name, query.get(name) ?? "");
  link.href = url.href;
});

follow("GET /live/{room_id}/stream", room_id, refresh, () => version);
