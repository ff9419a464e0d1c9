/** Draws the score sheets of the rule book's example hands. */

/** @import { RuleBookHands } from "openapi" */
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";

/** @type {RuleBookHands} */
const hands = pageData("examples");
for (const [name, score] of Object.entries(hands)) fill(find(`[data-example="${name}"]`), scoreSheet(score));
// Adding the sheets moved the content below them, so scroll to the URL's anchor again.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
