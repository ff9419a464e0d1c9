/** The teacher's page that compares the games of a set deal. */
import { fill, find, pageData } from "../../../ui/static/dom.js";
import { drawComparison } from "./deal_comparison.js";

const names = document.querySelector("#names");
if (names instanceof HTMLInputElement) {
  const draw = () => {
    fill(find("#compared"), drawComparison(pageData("comparison"), names.checked));
    find("#games").hidden = !names.checked;
  };
  names.addEventListener("change", draw);
  draw();
}
