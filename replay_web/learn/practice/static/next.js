/** Going to the next exercise. */
import { oldApi } from "../../../ui/static/api.js";
import { attempt } from "../../../ui/static/ui.js";

/**
 * @param {Element | null} button
 * @param {{topic?: string, level?: number, after?: string}} wish
 */
export async function openNext(button, wish) {
  const answer = await attempt(button, () => oldApi("POST", "/practice", wish));
  if (!answer) return;
  // A round of missed exercises keeps to them, whatever their topics, and ends where it began.
  location.assign(
    answer.id ? `/learn/practice/${answer.id}${wish.topic === "missed" ? "?missed=1" : ""}` : "/learn/practice",
  );
}
