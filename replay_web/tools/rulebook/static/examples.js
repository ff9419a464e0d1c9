/** Draws the rule book's example hands, and has a tapped term explained under the book's rules. */

/** @import { RuleBookPage } from "openapi" */
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { words } from "../../../ui/static/words.js";

/** @type {RuleBookPage} */
const { hands, meanings } = pageData("examples");
for (const [term, meaning] of Object.entries(meanings)) words.terms[term][1] = meaning;
for (const [name, score] of Object.entries(hands)) fill(find(`[data-example="${name}"]`), scoreSheet(score));
// Adding the sheets moved the content below them, so scroll to the URL's anchor again.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
