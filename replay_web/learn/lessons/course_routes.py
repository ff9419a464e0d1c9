"""What stands beside the course's lessons: the placement check, and the crib."""

from typing import Final

from flask import Blueprint, render_template

from recorder.hands.groups import SENTENCES
from replay_web.learn.lessons.api_models import (
    PlacementAnswers,
    PlacementQuestions,
    PlacementResult,
)
from replay_web.learn.lessons.course_progress import course_progress
from replay_web.learn.lessons.placement import place, questions
from replay_web.learn.lessons.rendering import step_json
from replay_web.learn.lessons.step_api_models import ShownChoice, ShownNameCard
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.ui.my_table import page_rules

blueprint = Blueprint("lessons_course", __name__)

#: The sentences that are no run of numbers.
_PHRASES: Final = SENTENCES[:6]


@blueprint.get("/learn/placement")
def placement_page() -> str:
    return render_template("lessons/placement.html", questions=_shown_questions())


@blueprint.get("/api/v1/placement")
@endpoint()
def placement_questions() -> PlacementQuestions:
    """The questions of the placement check, without their answers."""
    return _shown_questions()


def _shown_questions() -> PlacementQuestions:
    shown = map(step_json, questions())
    return PlacementQuestions(
        steps=[step for step in shown if isinstance(step, ShownNameCard | ShownChoice)]
    )


@blueprint.put("/api/v1/placement")
@rate_limit(30)
@endpoint()
def take_placement(body: PlacementAnswers) -> PlacementResult:
    """Hand in the placement check, in place of any earlier one."""
    place(db(), user_id(), body.answers)
    course = course_progress(db(), user_id())
    known = [each.edition.id for each in course.lessons if each.known]
    return PlacementResult(right=course.placement.done, known=known)


@blueprint.get("/learn/crib")
def crib() -> str:
    return render_template("lessons/crib.html", rules=page_rules().rules, phrases=_PHRASES)
