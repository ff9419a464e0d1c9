/** At a table that a live class has sent this phone to: back to the room as soon as it moves on. */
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

follow("GET /live/{room_id}/stream", room_id, refresh, () => version);
