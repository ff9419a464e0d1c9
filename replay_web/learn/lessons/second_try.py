"""A learner at an exercise that is asked again, because they missed it."""

from contextlib import suppress
from typing import Any

from replay_web.learn.lessons.card_memory import remember_first_answer
from replay_web.learn.lessons.misses import missed_rows
from replay_web.learn.lessons.rendering import hint_html, hints_html, verdict_json, worked_json
from replay_web.learn.lessons.step_api_models import SavedStep, StepVerdict, WorkedAnswer
from replay_web.learn.lessons.step_progress import LearnerStep
from replay_web.platform.http.errors import RefusalError
from schemas.errors import HuapaiError
from schemas.messages import Message
from tutorials.practice.checkpoints import asked_again


class SecondTry:
    """It is taken as a `LearnerStep` is, and stores no attempt."""

    def __init__(self, step: LearnerStep, user_id: str, seed: int) -> None:
        edition = step.edition
        row = missed_rows(step.session, user_id, edition.id).get(edition.keys[step.task.step.id])
        # Until the step is done, this would be a way to see its answer without a mark.
        if not (row and row.second_try and row.second_try["seed"] == seed and step.is_done()):
            raise RefusalError(409, "stale", Message("That question is no longer open."))
        self.edition, self.newest = edition, step.newest
        self.task = asked_again(step.task, seed)
        self._row, self._state = row, row.second_try
        if self._state.get("version", edition.version) != edition.version:
            # The options may have moved since.
            self._state = self._state | {"draft": None, "answer": None}

    def saved(self) -> SavedStep:
        state = self._state
        hints = hints_html(self.task, state.get("hints", 0))
        saved: SavedStep = {"draft": state.get("draft"), "hints": hints}
        if (answer := state.get("answer")) is not None:
            with suppress(HuapaiError):
                saved["verdict"] = verdict_json(self.task, self.task.grade(answer))
                saved["answer"] = answer
        if state.get("done"):
            saved["worked"] = worked_json(self.task)
        return saved

    def save(self, draft: Any, read: bool) -> None:
        self._keep(draft=draft)

    def hint(self, number: int) -> str:
        html = hint_html(self.task, number)
        self._keep(hints=max(self._state.get("hints", 0), number + 1))
        return html

    def answer(self, given: Any) -> StepVerdict:
        verdict = self.task.grade(given)
        shown = verdict_json(self.task, verdict)
        self._note(given, verdict.right, done=verdict.right)
        return shown

    def reveal(self) -> WorkedAnswer:
        worked = worked_json(self.task)
        self._note(None, right=False, done=True)
        return worked

    def _note(self, answer: Any, right: bool, done: bool) -> None:
        """Only the first answer says whether it went right."""
        if "right" not in self._state:
            remember_first_answer(self.task, right, hinted=bool(self._state.get("hints")))
        self._keep(answer=answer, right=self._state.get("right", right), done=done)

    def _keep(self, **changes: Any) -> None:
        if not self._state.get("done"):
            self._state = self._state | changes | {"version": self.edition.version}
            self._row.second_try = self._state
