/** Going to the next exercise. */
import { api } from "../../../ui/static/api.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt } from "../../../ui/static/ui.js";

/** @import { ExerciseRequest } from "openapi" */

/**
 * @param {Element | null} button
 * @param {ExerciseRequest} request
 */
export async function openNext(button, request) {
  const answer = await attempt(button, () => api("POST /practice", { body: request }));
  if (!answer) return;
  // `?missed=1` makes the next page ask for another missed exercise. After the last, go back to the list.
  goTo(answer.id ? `/learn/practice/${answer.id}${request.topic === "missed" ? "?missed=1" : ""}` : "/learn/practice");
}
