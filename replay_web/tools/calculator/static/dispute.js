/** "They say it is … 胡": the rule or the slip that gives their number. */
import { api } from "../../../ui/static/api.js";
import { cardRow } from "../../../ui/static/cards.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { withTerms } from "../../../ui/static/terms.js";
import { plural, t } from "../../../ui/static/words.js";
import { asker, errorNotice, numberIn, reveal } from "./asking.js";

/** @import { DifferingGroup, DisputeCause, Rules, SettledDispute } from "openapi" */
/** @typedef {{hand: string, on_discard: string, rules: Rules}} Counted */

const TYPING_PAUSE_MS = 300;
const KINDS = { rule: t("Another rule"), last_card: t("The last card"), slip: t("A slip") };

/**
 * @param {() => void} onchange Hears that the number has changed.
 * @param {(line: string) => void} onsettled Hears the answer in a few words, or nothing when there is none.
 */
export function disputePanel(onchange, onsettled) {
  const [panel, field, place] = [find("#dispute"), find("#said", HTMLInputElement), find("#settled")];
  const settling = asker(place, t("Working…"));
  /** @type {Counted | null} */
  let counted = null;
  let typing = 0;

  function ask() {
    clearTimeout(typing);
    onsettled("");
    const said = numberIn(field);
    if (!counted || said === null) return settling.drop();
    const show = () => reveal(panel, panel);
    if (Number.isNaN(said)) {
      settling.drop(errorNotice(t("Write their 胡 as a whole number.")));
      return show();
    }
    const body = { ...counted, said };
    settling.ask(
      () => api("POST /hands/dispute", { body }),
      (found) => {
        fill(place, settlement(found, said));
        const cause = found.agreed
          ? t("They are right")
          : (KINDS[found.causes[0]?.kind] ?? t("Nothing known gives it"));
        onsettled(t("They say {said} 胡: {cause}", { said, cause }));
        show();
      },
      show,
    );
  }

  field.addEventListener("input", () => {
    settling.drop();
    clearTimeout(typing);
    typing = setTimeout(ask, TYPING_PAUSE_MS);
    onchange();
  });
  return {
    /** Go to the field. */
    open() {
      field.focus({ preventScroll: true });
      panel.scrollIntoView();
    },
    entered: () => ({ said: field.value.trim() }),
    /** @param {URLSearchParams} values */
    write: (values) => (field.value = values.get("said") ?? ""),
    /** @param {Counted | null} hand The 26 cards that are shown, or null to hide the panel. */
    about(hand) {
      counted = hand;
      panel.hidden = !hand;
      settling.drop();
      ask();
    },
  };
}

/** @param {SettledDispute} found @param {number} said */
function settlement({ agreed, text, causes }, said) {
  // Rival rules are equally likely. Beside them, or beside a likelier slip, a slip is mostly a coincidence.
  const isLikely = causes.map(({ kind }, at) => !at || kind === "rule");
  const [likely, rest] = [true, false].map((open) => causes.filter((_, at) => isLikely[at] === open).map(cause));
  const more = plural("{n} other way gives {said}", "{n} other ways give {said}", rest.length, { said });
  return [
    el("p", { class: agreed ? "notice good" : !causes.length && "notice warn" }, withTerms(text)),
    ...likely,
    rest.length > 0 && el("details", {}, el("summary", {}, more), el("div", { class: "stack" }, rest)),
  ];
}

/** @param {DisputeCause} found */
function cause({ kind, text, groups }) {
  return el(
    "div",
    { class: "cause" },
    el(
      "p",
      {},
      el("span", { class: kind === "slip" ? "badge warn" : "badge info" }, KINDS[kind]),
      " ",
      withTerms(text),
    ),
    groups.length > 0 && el("p", { class: "muted small" }, t("Each group's 胡: here → by their count")),
    el("ul", {}, groups.map(differing)),
  );
}

/** @param {DifferingGroup} group */
const differing = ({ name, cards, ours, theirs }) =>
  el(
    "li",
    { class: "score-line" },
    cardRow(cards),
    el("span", { class: "grow" }, name),
    el("b", {}, `${ours ?? "–"} → ${theirs ?? "–"}`),
  );
