/** The form of the `table_form` macro: every question about a table, on a page of its own. */
import { fill, find } from "./dom.js";
import { readMatch } from "./match.js";
import { followAnswers, readAnswers } from "./rule_questions.js";
import { attempt } from "./ui.js";

/** @param {(table: import("openapi").TableSetup) => Promise<unknown>} save */
export function onTableChosen(save) {
  const form = find("#answers", HTMLFormElement);
  const questions = find(".rule-questions");
  followAnswers(questions, (text) => fill(find("#summary"), text));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const people = Number(find("[data-people]:checked").dataset.people);
    attempt(event.submitter, () => save({ rules: readAnswers(questions), people, ...readMatch(form) }));
  });
}
