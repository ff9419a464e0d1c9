"""The course map, the lesson page, and lessons as files."""

from collections.abc import Collection
from typing import Annotated

from flask import Blueprint, Response, g, render_template

from recorder.wording.house_rules import differences, name_rule
from replay_web.learn.lessons import store
from replay_web.learn.lessons.access import own_lesson, visible_edition
from replay_web.learn.lessons.api_models import (
    LessonAccess,
    LessonList,
    LessonOrOutline,
    LessonOutline,
    LessonSharing,
    ListedLesson,
    OutlineStep,
)
from replay_web.learn.lessons.card_memory import card_memory
from replay_web.learn.lessons.course_progress import CourseProgress, course_progress
from replay_web.learn.lessons.editions import Edition, built_in
from replay_web.learn.lessons.lesson_progress import (
    ProgressSummary,
    has_begun_any,
    progress_in_lessons,
    recent_progress,
)
from replay_web.learn.lessons.misses import ask_once_more, results
from replay_web.learn.lessons.models import StoredLesson
from replay_web.learn.lessons.step_progress import start_again
from replay_web.learn.lessons.withdrawal import withdraw
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import json_response
from replay_web.platform.identity.visitor import user_id
from replay_web.platform.storage.database import db
from replay_web.ui.my_table import my_table
from schemas import limits
from schemas.lesson import Lesson
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.course import PARTS, RULES_TAUGHT, earlier_course
from tutorials.grading import read_lesson, write_lesson
from tutorials.grading.duration import minutes

blueprint = Blueprint("lessons", __name__)
blueprint.add_app_template_global(minutes, "lesson_minutes")

VisibleEdition = Annotated[Edition, Lookup(visible_edition)]
OwnLesson = Annotated[StoredLesson, Lookup(own_lesson)]


@blueprint.get("/learn")
def course_map() -> str:
    others = recent_progress(db(), user_id())
    return render_template(
        "lessons/map.html",
        course=course_progress(db(), user_id()),
        parts=PARTS,
        earlier=[each for each in others if each.edition.id in built_in() and not each.finished],
        others=[each for each in others if each.edition.id not in built_in()],
    )


@blueprint.app_template_global()
def course_so_far() -> CourseProgress | None:
    """None for a visitor who has begun no lesson at all. The home page asks twice."""
    if "course_so_far" not in g:
        begun = has_begun_any(db(), user_id())
        g.course_so_far = course_progress(db(), user_id()) if begun else None
    course: CourseProgress | None = g.course_so_far
    return course


@blueprint.app_template_global()
def lessons_to_resume() -> list[ProgressSummary]:
    """The course if it is begun, and the other lesson that was last left unfinished."""
    if not (course := course_so_far()):
        return []
    left = [each for each in recent_progress(db(), user_id()) if not each.finished]
    up = course.up if course.begun else None
    return [*filter(None, [up]), *left[:1]]


@blueprint.app_template_global()
def my_table_against(rules: Rules, about: Collection[str] | None) -> list[tuple[Message, Message]]:
    """In words, each of these rules that the reader's table plays otherwise, and how it does."""
    return [
        (name_rule(name, getattr(rules, name)), name_rule(name, own))
        for name, own in differences(my_table().rules, rules).items()
        if about is None or name in about
    ]


@blueprint.get("/learn/lessons/<lesson_id>")
def lesson_page(lesson_id: str) -> str:
    edition = visible_edition(lesson_id)
    course = course_progress(db(), user_id()) if lesson_id in built_in() else None
    left = course.left_after(lesson_id) if course else []
    return render_template(
        "lessons/lesson.html",
        outline=_outline(edition),
        lesson_id=lesson_id,
        rules=edition.lesson.rules,
        about=RULES_TAUGHT.get(lesson_id),
        left=left,
        ends_course=bool(course) and not left,
        following=course and course.following(lesson_id),
        copyable=store.may_copy(db(), lesson_id, user_id()),
    )


@blueprint.get("/api/v1/lessons")
@endpoint()
def list_lessons() -> LessonList:
    """The built-in lessons, then the ones that you have published."""
    course = [
        ListedLesson(
            id=name,
            title=each.lesson.title.message,
            steps=len(each.keys),
            built_in=True,
            earlier=name in earlier_course() or None,
        )
        for name, each in built_in().items()
    ]
    own = [
        ListedLesson(
            id=each.id,
            title=store.title_of(each),
            steps=each.steps,
            built_in=False,
            access=each.access,
            version=each.version,
        )
        for each in store.own_lessons(db(), user_id())
    ]
    return LessonList(lessons=course + own)


@blueprint.post("/api/v1/lessons")
@slow
@rate_limit(60)
@endpoint(201, most_bytes=limits.LESSON_BYTES, takes=Lesson)
def add_lesson(body: bytes) -> Created:
    """Publish a lesson file, at first as private. A 422 names the first faulty step."""
    lesson = read_lesson(body)
    return Created(id=store.publish(db(), user_id(), lesson).id)


@blueprint.get("/api/v1/lessons/<lesson_id>")
@endpoint(gives=LessonOrOutline)
def lesson_file(edition: VisibleEdition) -> Response:
    """The lesson's file, if it is built in, yours or offered for copying.

    Anyone else with the link gets what `progress` gives, which has no answers.
    """
    if store.may_copy(db(), edition.id, user_id()):
        return Response(write_lesson(edition.lesson), mimetype="application/json")
    return json_response(_outline(edition))


@blueprint.patch("/api/v1/lessons/<lesson_id>")
@endpoint()
def share_lesson(stored: OwnLesson, body: LessonSharing) -> LessonAccess:
    """Choose who may take or copy your lesson."""
    stored.access = body.access
    return LessonAccess(access=stored.access)


@blueprint.delete("/api/v1/lessons/<lesson_id>")
@endpoint()
def withdraw_lesson(stored: OwnLesson) -> None:
    """Withdraw your lesson, so that nobody can open it. Attempts at it are kept."""
    withdraw(db(), stored)


@blueprint.get("/api/v1/lessons/<lesson_id>/progress")
@endpoint()
def lesson_progress(edition: VisibleEdition) -> LessonOutline:
    """The lesson's steps, which of them you have done, and where to go on."""
    return _outline(edition)


@blueprint.delete("/api/v1/lessons/<lesson_id>/progress")
@endpoint()
def restart_lesson(edition: VisibleEdition) -> None:
    """Open every step afresh. Your attempts and `finished` are kept."""
    start_again(db(), user_id(), edition)


@blueprint.post("/api/v1/lessons/<lesson_id>/misses")
@rate_limit(30)
@endpoint(internal=True)
def ask_misses_again(edition: VisibleEdition) -> LessonOutline:
    """Ask once more the exercises that were missed at their second try too."""
    ask_once_more(db(), user_id(), edition)
    return _outline(edition)


def _outline(edition: Edition) -> LessonOutline:
    (progress,) = progress_in_lessons(db(), user_id(), [edition])
    went = results(db(), user_id(), edition, progress.done)
    steps = tuple(step for step in edition.lesson.steps if step.id not in progress.excused)
    asks_cards = any(step.kind in ("name_card", "find_card") for step in steps)
    return LessonOutline(
        id=edition.id,
        version=edition.version,
        title=progress.title,
        steps=[
            OutlineStep(
                id=step.id,
                kind=step.kind,
                text=step.text.message,
                done=step.id in progress.done,
                **went[step.id]._asdict(),
            )
            for step in steps
        ],
        step=progress.step,
        finished=progress.finished,
        minutes=minutes(edition.lesson.model_copy(update={"steps": steps})),
        cards_known=len(card_memory().known()) if asks_cards else None,
        cards_met=len(card_memory().seen()) if asks_cards else None,
    )
