/** A three-way merge of two edits of one lesson, field by field and step by step. */

/** @typedef {import("./types.js").Lesson} Lesson */
/** A field, or with a null `field` a whole step, that both edits changed. A null `step` means the lesson. @typedef {{step: string | null, field: string | null, ours: any, theirs: any}} Conflict */

/**
 * Whether two JSON values are equal, whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function deepEqual(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => deepEqual(a[key], b[key]));
}

/**
 * Apply both sets of changes to `base`. Where they conflict, `winner`'s is kept.
 * @param {Lesson} base
 * @param {Lesson} ours
 * @param {Lesson} theirs
 * @param {"ours" | "theirs"} [winner]
 * @returns {{lesson: Lesson, conflicts: Conflict[]}}
 */
export function merge(base, ours, theirs, winner = "ours") {
  /** @type {Conflict[]} */
  const conflicts = [];

  /** @type {(old: any, conflict: Conflict) => any} */
  const resolve = (old, conflict) => {
    if (deepEqual(conflict.ours, old)) return conflict.theirs;
    if (deepEqual(conflict.theirs, old) || deepEqual(conflict.ours, conflict.theirs)) return conflict.ours;
    conflicts.push(conflict);
    return conflict[winner];
  };
  /** @type {(step: string | null, old: any, our: any, their: any) => any} */
  const byField = (step, old, our, their) => {
    if (!old || !our || !their) return resolve(old, { step, field: null, ours: our, theirs: their });
    const fields = Object.keys({ ...our, ...their });
    return Object.fromEntries(
      fields.map((field) => [field, resolve(old[field], { step, field, ours: our[field], theirs: their[field] })]),
    );
  };

  const versions = [base, ours, theirs];
  const [old, our, their] = versions.map((lesson) => ({ ...lesson, steps: null }));
  const lesson = byField(null, old, our, their);
  const [oldIds, ourIds, theirIds] = versions.map(({ steps }) => steps.map(({ id }) => id));
  const inAll = (/** @type {string} */ id) => [oldIds, ourIds, theirIds].every((ids) => ids.includes(id));
  const order = resolve(oldIds.filter(inAll), {
    step: null,
    field: "steps",
    ours: ourIds.filter(inAll),
    theirs: theirIds.filter(inAll),
  });
  const ids = deepEqual(order, ourIds.filter(inAll)) ? interleave(ourIds, theirIds) : interleave(theirIds, ourIds);
  lesson.steps = ids
    .map((id) => {
      const [oldStep, ourStep, theirStep] = versions.map(({ steps }) => steps.find((step) => step.id === id));
      return byField(id, oldStep, ourStep, theirStep);
    })
    .filter(Boolean);
  return { lesson, conflicts };
}

/**
 * `order`, with each id that only `other` has placed before the one that follows it there.
 * @param {string[]} order
 * @param {string[]} other
 */
function interleave(order, other) {
  const merged = [...order];
  let at = merged.length;
  for (const id of [...other].reverse()) {
    if (merged.includes(id)) at = merged.indexOf(id);
    else merged.splice(at, 0, id);
  }
  return merged;
}
