/** Joining two edits of one lesson, field by field and step by step. */

/** @typedef {import("./types.js").Lesson} Lesson */
/** @typedef {import("./types.js").Step} Step */
/** @typedef {{step: string | null, field: string | null, ours: any, theirs: any}} Clash */

/**
 * Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/**
 * Both sets of changes to `base`. Where both changed one thing, `winner` has its way.
 * @param {Lesson} base
 * @param {Lesson} ours
 * @param {Lesson} theirs
 * @param {"ours" | "theirs"} [winner]
 * @returns {{lesson: Lesson, clashes: Clash[]}}
 */
export function merge(base, ours, theirs, winner = "ours") {
  /** @type {Clash[]} */
  const clashes = [];

  /** @type {(old: any, clash: Clash) => any} */
  const settle = (old, clash) => {
    if (same(clash.ours, old)) return clash.theirs;
    if (same(clash.theirs, old) || same(clash.ours, clash.theirs)) return clash.ours;
    clashes.push(clash);
    return clash[winner];
  };
  /** @type {(step: string | null, old: any, our: any, their: any) => any} */
  const byField = (step, old, our, their) => {
    if (!old || !our || !their) return settle(old, { step, field: null, ours: our, theirs: their });
    const fields = Object.keys({ ...our, ...their });
    return Object.fromEntries(
      fields.map((field) => [field, settle(old[field], { step, field, ours: our[field], theirs: their[field] })]),
    );
  };

  const versions = [base, ours, theirs];
  const [old, our, their] = versions.map((lesson) => ({ ...lesson, steps: null }));
  const lesson = byField(null, old, our, their);
  const [oldIds, ourIds, theirIds] = versions.map(({ steps }) => steps.map(({ id }) => id));
  const inAll = (/** @type {string} */ id) => [oldIds, ourIds, theirIds].every((ids) => ids.includes(id));
  const order = settle(oldIds.filter(inAll), {
    step: null,
    field: "steps",
    ours: ourIds.filter(inAll),
    theirs: theirIds.filter(inAll),
  });
  const ids = same(order, ourIds.filter(inAll)) ? weave(ourIds, theirIds) : weave(theirIds, ourIds);
  lesson.steps = ids
    .map((id) => {
      const [oldStep, ourStep, theirStep] = versions.map(({ steps }) => steps.find((step) => step.id === id));
      return byField(id, oldStep, ourStep, theirStep);
    })
    .filter(Boolean);
  return { lesson, clashes };
}

/**
 * `order`, with each id that only `other` has placed before the one that follows it there.
 * @param {string[]} order
 * @param {string[]} other
 */
function weave(order, other) {
  const woven = [...order];
  let at = woven.length;
  for (const id of [...other].reverse()) {
    if (woven.includes(id)) at = woven.indexOf(id);
    else woven.splice(at, 0, id);
  }
  return woven;
}
