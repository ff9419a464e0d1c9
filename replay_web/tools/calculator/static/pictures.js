/** The calculator's pictures: the count, the position as a question, and the coach's verdict. */
import { api } from "../../../ui/static/api.js";
import { t } from "../../../ui/static/words.js";

/** @import { ExplainedHand, HandQuestion, PositionQuestion } from "openapi" */

/**
 * @param {HandQuestion} counted
 * @param {ExplainedHand | null} found What the page says of it.
 * @param {PositionQuestion | null} position Null unless there is a card to throw, or one was thrown.
 */
export function handPictures(counted, found, position) {
  // Just after a 对, a hand that would otherwise win has no count to show.
  const count = !(position?.after_dui && found?.score) && {
    label: t("The count"),
    make: () => api("POST /hands/pictures/count", { body: counted }),
  };
  if (!position || found?.wins) return [count];
  return found?.score ? [count, question(position)] : [question(position), count];
}

/** @param {PositionQuestion} body One that the coach has judged. */
export const verdictPicture = (body) => ({
  label: t("The verdict"),
  make: () => api("POST /hands/pictures/verdict", { body }),
});

/** @param {PositionQuestion} body */
const question = (body) => ({
  label: t("Which to throw?"),
  make: () => api("POST /hands/pictures/question", { body }),
});
