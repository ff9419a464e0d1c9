/** A phone's way from its room to a table. at_table.js brings it back. */
import { goTo } from "../../../ui/static/taps.js";

/** @import { PhoneState } from "openapi" */

/** It changes when the room moves on. @param {PhoneState} state */
export const whereIs = ({ activity, question, ended }) =>
  [activity.id, activity.phase, activity.place, question?.stage, ended].join("-");

/**
 * @param {PhoneState} state
 * @param {string} table_id
 */
export function goToTable(state, table_id) {
  goTo(`/play/${table_id}?${new URLSearchParams({ live: state.id, at: whereIs(state) })}`, { replace: true });
}

/** Whether this page was opened from a table, by its player and not by the room. @param {PhoneState} state */
export const hasSteppedAway = (state) => location.hash !== "#back" && document.referrer.includes(whereIs(state));
