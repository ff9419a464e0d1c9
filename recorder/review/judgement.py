"""Grading one decision, using only what the deciding seat could see."""

from typing import NamedTuple

from recorder import coach
from recorder.coach import Candidate
from recorder.game.view import View
from recorder.review import grades, reasons
from recorder.review.fact_text import explain_facts
from recorder.review.grades import MISTAKES, Grade
from recorder.review.moves import same_action
from recorder.review.plans import Plan
from recorder.review.reason_facts import Fact
from schemas.errors import IllegalError
from schemas.events import Action, Win
from schemas.messages import Message


class Verdict(NamedTuple):
    """An action's grade and its reason. `loss` is in expected points, against the best."""

    candidate: Candidate
    grade: Grade
    loss: float
    #: At most two sentences. For a mistake: what is wrong with it, and what the best move offers.
    reason: tuple[Fact, ...]
    #: The hands that the sentences compare.
    plans: tuple[Plan, ...] = ()

    @property
    def is_mistake(self) -> bool:
        return self.grade in MISTAKES

    @property
    def text(self) -> Message:
        return explain_facts(self.reason)

    @property
    def objection(self) -> Message:
        """The reason, cut off before it names the better move, for a learner who tries again."""
        return explain_facts([reasons.objection(self.reason)])

    @property
    def own_plans(self) -> tuple[Plan, ...]:
        """What goes with `objection`: the plan of this move alone."""
        return tuple(plan.unmarked() for plan in self.plans if plan.role == "played")


class Hint(NamedTuple):
    action: Action
    text: Message
    plans: tuple[Plan, ...] = ()


class Judgement(NamedTuple):
    """The coach's ranking of every legal action in a view, best first."""

    view: View
    candidates: tuple[Candidate, ...]

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def near_best(self) -> tuple[Candidate, ...]:
        """The candidates that are not mistakes: those graded "best" or "good"."""
        return tuple(each for each in self.candidates if self.grade(each) not in MISTAKES)

    @property
    def clearly_best(self) -> bool:
        return grades.clearly_best(self.candidates)

    def candidate(self, action: Action) -> Candidate:
        """Raises IllegalError for an action that the view does not allow."""
        for each in self.candidates:
            if same_action(each.action, action):
                return each
        raise IllegalError(Message("That is not one of the choices in this position."))

    def grade(self, candidate: Candidate) -> Grade:
        return grades.grade(candidate, self.best)

    def verdict(self, action: Action) -> Verdict:
        played = self.candidate(action)
        grade = self.grade(played)
        why = reasons.explain(self.view, self.candidates, played, grade)
        return Verdict(played, grade, grades.loss(played, self.best), *why)

    def hint(self) -> Hint:
        """The best action. If winning now is near-best, the hint is to win."""
        wins = (each for each in self.near_best if isinstance(each.action, Win))
        action = next(wins, self.best).action
        verdict = self.verdict(action)
        # Nothing has been played yet, so a win that is hinted at is the coach's own move.
        plans = tuple(plan._replace(role="coach") for plan in verdict.own_plans)
        return Hint(action, verdict.text, plans or verdict.plans)


def judge(view: View) -> Judgement:
    """Rank the seat's legal actions. Raises IllegalError if it has nothing to decide."""
    if not view.actions:
        raise IllegalError(Message("This seat has nothing to decide here."))
    return Judgement(view, tuple(coach.evaluate_fairly(view)))


def hint(view: View) -> Hint:
    """The move to suggest to this seat, with its reason."""
    return judge(view).hint()
