/** A count on its way from the calculator to a pad. It is good only under the rules and the 点炮 that it was made with. */

/**
 * @typedef {object} Count
 * @property {number} hu
 * @property {string} hand
 * @property {string} on_discard The thrown card, or "" for an own draw.
 * @property {string} rules The `rules_query` of the pad that it was counted for.
 */

/**
 * The query that brings a count to a pad.
 * @param {Count} count
 * @param {string | null} game The game that the pad asked it for, if it did: a number, or "next".
 */
export const countQuery = (count, game) =>
  String(new URLSearchParams({ ...count, hu: String(count.hu), ...(game && { game }) }));

/**
 * What `countQuery` wrote.
 * @param {string} search
 * @returns {{count: Count, game: string | null} | null}
 */
export function readCount(search) {
  const query = new URLSearchParams(search);
  const [hu, hand, on_discard, rules] = ["hu", "hand", "on_discard", "rules"].map((name) => query.get(name) ?? "");
  return /^\d+$/.test(hu) ? { count: { hu: Number(hu), hand, on_discard, rules }, game: query.get("game") } : null;
}
