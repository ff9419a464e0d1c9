/** The rule book's counted hands. */
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { scoreSheet } from "../../../ui/static/score.js";

for (const [name, score] of Object.entries(pageData("examples")))
  fill(find(`[data-example="${name}"]`), scoreSheet(score));
// The hands have moved everything below them.
document.getElementById(location.hash.slice(1))?.scrollIntoView();
