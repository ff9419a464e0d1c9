"""The pupil's pages and part of the API."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from replay_web.platform.codes import spaced
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.models import Created
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.identity.visitor import allow_any_person
from replay_web.teach.classes import membership
from replay_web.teach.classes.access import VisitorPupil, get_in_class, last_stays
from replay_web.teach.classes.api_models import (
    EnrolledPupil,
    Enrolment,
    Homework,
    HomeworkTask,
    JoinClass,
    RejoinClass,
)
from replay_web.teach.classes.deal_homework import open_deal_table
from replay_web.teach.classes.homework import task_summary
from replay_web.teach.classes.models import Pupil, Task
from replay_web.teach.classes.results import homework_of
from schemas import limits

blueprint = Blueprint("classes_pupil", __name__)


@blueprint.get("/join")
@rate_limit(30)
def join_page() -> str:
    code = request.args.get("code", "")[: limits.NAME_CHARACTERS]
    try:
        group, problem = membership.class_with_code(code), None
    except RefusalError as refusal:
        group, problem = None, refusal.message if code else None
    stay = last_stays().get(group.id) if group else None
    return render_template("classes/join.html", code=code, group=group, problem=problem, stay=stay)


@blueprint.get("/learn/classes/<class_id>")
def homework_page(class_id: str) -> ResponseReturnValue:
    stay = last_stays().get(class_id) or abort(404)
    if stay.until is not None:
        return redirect(url_for(".join_page", reset=1 if stay.reset else None))
    return render_template("classes/homework.html", pupil=stay.pupil)


@blueprint.post("/api/v1/classes/join")
@rate_limit(10)
@endpoint()
def join(body: JoinClass) -> Enrolment:
    """Join a class as a new pupil. May answer 409, with `name_taken` or `class_closed`."""
    allow_any_person()
    return _enrolment(membership.join(membership.class_with_code(body.code), body.name))


@blueprint.post("/api/v1/classes/return")
@rate_limit(10)
@endpoint()
def rejoin(body: RejoinClass) -> Enrolment:
    """Come back to a class with a personal code. It makes you that pupil, and signs nobody in."""
    allow_any_person()
    return _enrolment(membership.rejoin(body.code))


@blueprint.post("/api/v1/classes/<class_id>/leave")
@endpoint()
def leave(pupil: VisitorPupil) -> None:
    """As a pupil, leave the class on this device. The pupil and their work stay in the class."""
    membership.leave(pupil.school_class)


@blueprint.get("/api/v1/classes/<class_id>/homework")
@endpoint()
def homework(pupil: VisitorPupil) -> Homework:
    """As a pupil, your tasks and how far you are with each."""
    tasks = [
        HomeworkTask(**dict(task_summary(each.task)), link=each.link, work=each.to_answer())
        for each in homework_of(pupil)
    ]
    return Homework(**dict(_enrolment(pupil)), tasks=tasks)


@blueprint.post("/api/v1/classes/<class_id>/tasks/<task_id>/table")
@rate_limit(20)
@endpoint()
def open_deal(pupil: VisitorPupil, task_id: str) -> Created:
    """As a pupil, get your unfinished table at a set deal, or else a new one."""
    task = get_in_class(pupil.school_class, Task, task_id)
    return Created(id=open_deal_table(task, pupil)) if task.kind == "deal" else abort(404)


def _enrolment(pupil: Pupil) -> Enrolment:
    return Enrolment(
        id=pupil.class_id,
        name=pupil.school_class.name,
        pupil=EnrolledPupil(name=pupil.name, code=spaced(pupil.code)),
    )
