/** The crib. */
import { find } from "../../../ui/static/dom.js";

find("#print").addEventListener("click", () => print());
