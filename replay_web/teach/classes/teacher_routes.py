"""The teacher's part of the API."""

from datetime import timedelta, timezone
from typing import Annotated, Final

from flask import Blueprint, Response, abort, request
from sqlalchemy import delete

from replay_web.learn.lessons import ShownAttempt, attempt_json, attempts_by
from replay_web.platform.codes import new_code, spaced
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import spreadsheet
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.database import db
from replay_web.teach.classes import membership
from replay_web.teach.classes.access import OwnClass, OwnPupil, OwnTask, own_classes, visitor_pupils
from replay_web.teach.classes.api_models import (
    AttendedClass,
    ClassChange,
    ClassList,
    ClassResults,
    ClassResultsQuery,
    CopiedHomeworkGame,
    CourseTasks,
    NewClass,
    NewCourseTasks,
    NewTask,
    PersonalCode,
    PupilChange,
    PupilResults,
    PupilSummary,
    TaskChange,
    TaskSummary,
    TaughtClass,
)
from replay_web.teach.classes.class_table import give_table, table_of
from replay_web.teach.classes.course_homework import own_course_tasks, set_course
from replay_web.teach.classes.game_copies import copy_game
from replay_web.teach.classes.homework import set_task, task_summary
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.models import SchoolClass, Task
from replay_web.teach.classes.report import confused_cards, spreadsheet_rows
from replay_web.teach.classes.results import Results
from replay_web.tools.decks import own_deck_names
from replay_web.ui.my_table import StatedTable

blueprint = Blueprint("classes_teacher", __name__)

_PUPIL_TASK: Final = "/api/v1/classes/<class_id>/pupils/<pupil_id>/tasks/<task_id>"
_COURSE: Final = "/api/v1/classes/<class_id>/courses/<course_id>"
OwnCourseTasks = Annotated[list[Task], Lookup(own_course_tasks)]


@blueprint.get("/api/v1/classes")
@endpoint()
def list_classes() -> ClassList:
    """The classes that you teach, and those that you attend."""
    return ClassList(
        teaching=[_describe(school_class) for school_class in own_classes()],
        attending=[
            AttendedClass(id=pupil.class_id, name=pupil.school_class.name)
            for pupil in visitor_pupils()
        ],
    )


@blueprint.post("/api/v1/classes")
@rate_limit(20)
@endpoint(201)
def make_class(body: NewClass) -> TaughtClass:
    """Start a class, with yourself as its teacher."""
    code = new_code(db(), SchoolClass.code)
    school_class = SchoolClass(name=body.name, teacher_id=me().id, code=code)
    db().add(school_class)
    db().flush()
    return _describe(school_class)


@blueprint.get("/api/v1/classes/<class_id>")
@endpoint()
def read_class(school_class: OwnClass) -> ClassResults:
    """A class that you teach, with its tasks and each pupil's work on them."""
    marked = Results(school_class)
    return ClassResults(
        **dict(_describe(school_class)),
        tasks=[task_summary(task) for task in school_class.tasks if task.kind != "live"],
        pupils=[
            PupilResults(
                id=pupil.id,
                name=pupil.name,
                work=[each.to_answer() for each in row if each.task.kind != "live"],
            )
            for pupil, row in marked.grid()
        ],
        confusions=confused_cards(marked),
    )


@blueprint.patch("/api/v1/classes/<class_id>")
@endpoint()
def change_class(school_class: OwnClass, body: ClassChange) -> TaughtClass:
    """Rename a class, open or close it to newcomers, or give it a deck or its rules."""
    school_class.name = body.name or school_class.name
    if body.open is not None:
        school_class.open = body.open
    if "deck" in body.model_fields_set:
        if body.deck not in (None, *own_deck_names(me().id)):
            abort(404)
        membership.set_deck(school_class, body.deck)
    if "table" in body.model_fields_set:
        give_table(school_class, body.table)
    return _describe(school_class)


@blueprint.delete("/api/v1/classes/<class_id>")
@endpoint()
def delete_class(school_class: OwnClass) -> None:
    """Delete a class, with its list of pupils and its tasks."""
    membership.set_deck(school_class, None)
    db().execute(delete(SchoolClass).filter_by(id=school_class.id))


@blueprint.get("/api/v1/classes/<class_id>/results.csv")
@slow
@rate_limit(20)
@endpoint(gives="text/csv")
def results(school_class: OwnClass, query: ClassResultsQuery) -> Response:
    """The results as a spreadsheet, with a row for each pupil and task."""
    zone = timezone(timedelta(minutes=query.utc_offset))
    return spreadsheet(spreadsheet_rows(school_class, zone), f"{school_class.name}.csv")


@blueprint.post("/api/v1/classes/<class_id>/tasks")
@endpoint(201)
def add_task(school_class: OwnClass, body: NewTask) -> TaskSummary:
    """Set homework: a lesson, rounds of a card drill, or one deal that every pupil plays.

    The very same drill or deal, sent again within two seconds, gives the task that it made,
    unless its `Idempotency-Key` differs.
    """
    return task_summary(set_task(school_class, body, request.headers.get("Idempotency-Key", "")))


@blueprint.patch("/api/v1/classes/<class_id>/tasks/<task_id>")
@endpoint()
def change_task(task: OwnTask, body: TaskChange) -> TaskSummary:
    """Change a task's due date."""
    task.due_at = body.due_at
    return task_summary(task)


@blueprint.delete("/api/v1/classes/<class_id>/tasks/<task_id>")
@endpoint()
def delete_task(task: OwnTask) -> None:
    """Remove a task from the class."""
    db().execute(delete(Task).filter_by(id=task.id))


@blueprint.post("/api/v1/classes/<class_id>/courses")
@endpoint(internal=True)
def add_course(school_class: OwnClass, body: NewCourseTasks) -> CourseTasks:
    """Set each lesson of a course as homework. Private lessons of yours become shared by link.

    A lesson that the class has already keeps its task and due date, so it is safe to repeat.
    """
    tasks = set_course(school_class, body.course, body.due_at)
    return CourseTasks(tasks=[task_summary(task) for task in tasks])


@blueprint.patch(_COURSE)
@endpoint(internal=True)
def change_course(tasks: OwnCourseTasks, body: TaskChange) -> CourseTasks:
    """Give every lesson of a set course one due date."""
    for task in tasks:
        task.due_at = body.due_at
    return CourseTasks(tasks=[task_summary(task) for task in tasks])


@blueprint.delete(_COURSE)
@endpoint(internal=True)
def delete_course(tasks: OwnCourseTasks) -> None:
    """Remove every lesson of a set course from the class."""
    db().execute(delete(Task).where(Task.id.in_([task.id for task in tasks])))


@blueprint.patch("/api/v1/classes/<class_id>/pupils/<pupil_id>")
@endpoint()
def rename_pupil(pupil: OwnPupil, body: PupilChange) -> PupilSummary:
    """Rename a pupil. Another pupil's name answers 409 `name_taken`."""
    membership.rename(pupil, body.name)
    return PupilSummary(id=pupil.id, name=pupil.name)


@blueprint.delete("/api/v1/classes/<class_id>/pupils/<pupil_id>")
@endpoint()
def remove_pupil(pupil: OwnPupil) -> None:
    """Remove a pupil from the class."""
    membership.remove(pupil)


@blueprint.post("/api/v1/classes/<class_id>/pupils/<pupil_id>/code")
@endpoint()
def reset_code(pupil: OwnPupil) -> PersonalCode:
    """Make a new personal code. The old one, and every device that it let in, stops working."""
    membership.reset_code(pupil)
    return PersonalCode(code=spaced(pupil.code))


@blueprint.get(f"{_PUPIL_TASK}/attempts/<attempt_id>")
@endpoint()
def read_attempt(pupil: OwnPupil, task: OwnTask, attempt_id: str) -> ShownAttempt:
    """One of a pupil's attempts at a step of a set lesson."""
    found = attempts_by(db(), as_learners([pupil]), task.subject, attempt_id=attempt_id)
    if not found:
        abort(404)
    return attempt_json(db(), found[0][1]) or abort(404)


@blueprint.post(f"{_PUPIL_TASK}/games/<table_id>")
@endpoint()
def copy_to_library(pupil: OwnPupil, task: OwnTask, table_id: str) -> CopiedHomeworkGame:
    """Copy a game that a pupil played as homework into your library."""
    game = copy_game(task, pupil, table_id)
    return CopiedHomeworkGame(id=game.id, seat=game.seat)


def _describe(school_class: SchoolClass) -> TaughtClass:
    table = table_of(school_class)
    return TaughtClass(
        id=school_class.id,
        name=school_class.name,
        code=school_class.code,
        open=school_class.open,
        deck=school_class.deck_id,
        table=StatedTable.of(table) if table else None,
    )
