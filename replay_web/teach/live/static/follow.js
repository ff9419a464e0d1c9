/** Keeping a screen up to date with its room, through sleep, a lost connection and a restart of the server. */
import { ApiError } from "../../../ui/static/api.js";
import { News } from "../../../ui/static/news.js";
import { reloadPage } from "../../../ui/static/taps.js";

const POLL_MS = 1500;

/**
 * Fetch the state now, and again at each piece of news, until the room has ended.
 * @param {"GET /live/{room_id}/stream" | "GET /live/{room_id}/projector/stream"} route
 * @param {string} room_id
 * @param {() => Promise<{ended: boolean}>} refresh
 * @param {() => number} shown The number that the stream would give for what is on the screen.
 */
export async function follow(route, room_id, refresh, shown) {
  const news = new News(route, { room_id });
  // A sleeping phone's clock may stand still, and with it the timer.
  document.addEventListener("visibilitychange", () => !document.hidden && refresh().catch(() => null));
  for (;;) {
    try {
      const isDue = news.open ? (news.version ?? 0) > shown() : navigator.onLine && !document.hidden;
      if ((isDue || !shown()) && (await refresh()).ended) return news.close();
      document.body.classList.toggle("live-lost", !navigator.onLine);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.status === 404) return reloadPage();
      document.body.classList.add("live-lost");
      news.repeat();
    }
    await news.next(POLL_MS);
  }
}

/**
 * A question's time, counted on this device's own clock.
 * @param {(seconds: number | null) => void} ontick Called when the whole seconds left change. Null without a timer.
 * @returns {(seconds: number | null) => void} Sets it.
 */
export function countdown(ontick) {
  let timer = 0;
  return (seconds) => {
    clearTimeout(timer);
    if (seconds === null) return ontick(null);
    const end = performance.now() + seconds * 1000;
    const tick = () => {
      const left = Math.max(0, end - performance.now());
      if (left) timer = setTimeout(tick, (left % 1000) + 10);
      ontick(Math.ceil(left / 1000));
    };
    tick();
  };
}
