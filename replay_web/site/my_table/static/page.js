/** The page that asks "How does your table play?". */
import { api } from "../../../ui/static/api.js";
import { el, fill, find } from "../../../ui/static/dom.js";
import { readMatch } from "../../../ui/static/match.js";
import { followAnswers, readAnswers } from "../../../ui/static/rule_questions.js";
import { openDialog, shareBox } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { changeTable } from "./adopt.js";

const form = find("#answers", HTMLFormElement);
const questions = find(".rule-questions");
followAnswers(questions, (text) => fill(find("#summary"), text));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const people = Number(find("[data-people]:checked").dataset.people);
  const body = { rules: readAnswers(questions), people, ...readMatch(form) };
  changeTable(event.submitter, () => api("PUT /my-table", { body }));
});

const follow = document.querySelector("#follow-class");
follow?.addEventListener("click", () => changeTable(follow, () => api("POST /my-table/follow-class")));

document.querySelector("#share")?.addEventListener("click", () => {
  const about = t("Whoever opens this sees the rules as they are now, and can make them their own.");
  openDialog(t("Share my table's rules"), el("p", {}, about), shareBox(find("#share").dataset.link ?? ""));
});
