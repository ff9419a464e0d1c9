/** Saving how the hand is arranged. What could not be sent waits in this browser, through a reload too. */
import { changeSeat, isConnected, page } from "./connection.js";
import * as hand from "./hand.js";
import { loadPreference, savePreference } from "./open_table.js";

/** @import { SeatChange } from "openapi" */

const RETRY_MS = 2000;
const KEY = `unsaved.${page.id}`;

/** Dispatches `saved`. */
export const arranging = new EventTarget();
/** @type {SeatChange | null} The latest arrangement, until the server has it. It carries all earlier ones. */
let unsaved = loadPreference(KEY);
let sending = false;
let timer = 0;

export const isUnsaved = () => unsaved !== null;

/** @param {SeatChange} arrangement The piles, or the request that the solver arrange them. */
export function saveArrangement(arrangement) {
  keep(arrangement);
  return resumeSaving();
}

export async function resumeSaving() {
  if (sending || !unsaved) return;
  clearTimeout(timer);
  const sent = unsaved;
  sending = true;
  const saved = await changeSeat(sent, "offline").finally(() => (sending = false));
  if (unsaved !== sent) await resumeSaving();
  else if (!saved && !isConnected()) timer = setTimeout(resumeSaving, RETRY_MS);
  else {
    keep(null);
    arranging.dispatchEvent(new Event("saved"));
  }
}

/** @param {SeatChange | null} arrangement */
function keep(arrangement) {
  savePreference(KEY, (unsaved = arrangement));
}

hand.events.addEventListener("arranged", () => saveArrangement({ piles: hand.faces() }));
addEventListener("online", () => timer && resumeSaving());
