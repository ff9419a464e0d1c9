"""The pupil's pages and part of the API."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from replay_web.platform.codes import spaced
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.security import rate_limit
from replay_web.teach.classes import places
from replay_web.teach.classes.access import last_stays, own_place, part_of
from replay_web.teach.classes.deal_work import table_for
from replay_web.teach.classes.homework import homework_of, task_json
from replay_web.teach.classes.models import Pupil, Task
from replay_web.teach.classes.names import Name
from schemas import limits
from schemas.reading import Json

blueprint = Blueprint("classes_pupil", __name__)


class _Code(BaseModel):
    code: str = Field(max_length=limits.NAME_CHARACTERS)


class _Newcomer(_Code):
    name: Name


def _place_json(pupil: Pupil) -> Json:
    school_class = {"id": pupil.class_id, "name": pupil.school_class.name}
    return school_class | {"pupil": {"name": pupil.name, "code": spaced(pupil.code)}}


@blueprint.get("/join")
@rate_limit(30)
def join_page() -> str:
    code = request.args.get("code", "")[: limits.NAME_CHARACTERS]
    try:
        group, problem = places.class_with_code(code), None
    except RefusalError as refusal:
        group, problem = None, refusal.message if code else None
    stay = last_stays().get(group.id) if group else None
    return render_template("classes/join.html", code=code, group=group, problem=problem, stay=stay)


@blueprint.get("/learn/classes/<class_id>")
def homework_page(class_id: str) -> ResponseReturnValue:
    stay = last_stays().get(class_id) or abort(404)
    if stay.until is not None:
        return redirect("/join?reset=1" if stay.reset else "/join")
    return render_template("classes/homework.html", pupil=stay.pupil)


@blueprint.post("/api/v1/classes/join")
@rate_limit(10)
def join() -> Json:
    newcomer = json_body(_Newcomer)
    return _place_json(places.join(places.class_with_code(newcomer.code), newcomer.name))


@blueprint.post("/api/v1/classes/return")
@rate_limit(10)
def come_back() -> Json:
    return _place_json(places.come_back(json_body(_Code).code))


@blueprint.post("/api/v1/classes/<class_id>/leave")
def leave(class_id: str) -> tuple[str, int]:
    places.leave(own_place(class_id).school_class)
    return "", 204


@blueprint.get("/api/v1/classes/<class_id>/homework")
def homework(class_id: str) -> Json:
    pupil = own_place(class_id)
    tasks = [
        task_json(work.task) | {"link": work.link, "work": work.to_json()}
        for work in homework_of(pupil)
    ]
    return _place_json(pupil) | {"tasks": tasks}


@blueprint.post("/api/v1/classes/<class_id>/tasks/<task_id>/table")
@rate_limit(20)
def open_deal(class_id: str, task_id: str) -> Json:
    pupil = own_place(class_id)
    task = part_of(pupil.school_class, Task, task_id)
    return {"id": table_for(task, pupil)} if task.kind == "deal" else abort(404)
