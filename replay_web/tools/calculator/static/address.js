/** The calculator's address, which always holds all that is entered, and so is its link. */
import { describeRules, rulesKey } from "../../../ui/static/rules.js";

/** @import { Rules } from "openapi" */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Values Those that are empty, 0 or false are left out. */

/** Rules as a link names them, once the server has said how. @type {Map<string, string[][]>} */
const shortForms = new Map();
let latest = 0;
let link = location.pathname;

/** The address without what is only for this visitor. */
export const sharedLink = () => link;

/**
 * @param {Values} entered
 * @param {Rules | null} rules
 * @param {Values} errand What a score pad added.
 */
export function keepInAddress(entered, rules, errand) {
  const mine = ++latest;
  const short = rules ? shortForms.get(rulesKey(rules)) : [];
  const named = short ?? Object.entries(rules ?? {}).map((pair) => pair.map(String));
  link = addressWith([...pairsOf(entered), ...named]);
  const address = addressWith([...pairsOf(entered), ...named, ...pairsOf(errand)]);
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  if (!rules || short) return;
  describeRules(rules).then(
    (summary) => {
      shortForms.set(rulesKey(rules), [...new URLSearchParams(summary.query)]);
      if (mine === latest) keepInAddress(entered, rules, errand);
    },
    // Offline, the address goes on naming every rule.
    () => {},
  );
}

/** @param {Values} values */
const pairsOf = (values) => Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));

/** @param {string[][]} pairs */
const addressWith = (pairs) => location.pathname + (pairs.length ? `?${new URLSearchParams(pairs)}` : "");
