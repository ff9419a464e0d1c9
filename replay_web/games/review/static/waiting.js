/** Waiting for a review that is on its way. */
import { ApiError, api } from "../../../ui/static/api.js";
import { News } from "../../../ui/static/news.js";

/** @import { ReviewState } from "openapi" */

const POLL_MS = 600;

/** @param {ReviewState} state */
export const isOnItsWay = ({ stage }) => stage === "waiting" || stage === "running";

/**
 * The review's state whenever it changes, through any time for which the server is away. The last is one that is no
 * longer on its way.
 * @param {string} game_id
 * @returns {AsyncGenerator<ReviewState>}
 */
export async function* reviewStates(game_id) {
  const news = new News("GET /records/{game_id}/review/stream", { game_id });
  try {
    for (;;) {
      await news.next(POLL_MS);
      const state = await api("GET /records/{game_id}/review", { game_id }).catch((error) =>
        error instanceof ApiError && (error.status === 0 || error.status > 500) ? null : Promise.reject(error),
      );
      if (!state) {
        news.repeat();
        continue;
      }
      yield state;
      if (!isOnItsWay(state)) return;
    }
  } finally {
    news.close();
  }
}
