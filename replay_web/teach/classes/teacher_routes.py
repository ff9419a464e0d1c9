"""The teacher's part of the API."""

from datetime import timedelta, timezone

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, Field
from sqlalchemy import delete

from replay_web.learn.lessons import attempt_json, attempts_by
from replay_web.platform.codes import new_code, spaced
from replay_web.platform.http.requests import json_body
from replay_web.platform.http.responses import spreadsheet
from replay_web.platform.http.security import rate_limit
from replay_web.platform.identity.visitor import me
from replay_web.platform.storage.database import db
from replay_web.teach.classes import places
from replay_web.teach.classes.access import own_class, own_classes, own_places, own_work, part_of
from replay_web.teach.classes.game_copies import copy_game
from replay_web.teach.classes.homework import Due, NewTask, set_task, task_json
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.names import Name
from replay_web.teach.classes.report import confused_cards, grid, sheet_rows
from replay_web.teach.classes.work import as_learners
from replay_web.tools.decks import own_deck_names
from schemas.reading import Json, validate

blueprint = Blueprint("classes_teacher", __name__)

_DAY_MINUTES = 24 * 60
_WORK = "/api/v1/classes/<class_id>/pupils/<pupil_id>/tasks/<task_id>"


class _Named(BaseModel):
    name: Name


class _ClassChanges(BaseModel):
    name: Name | None = None
    open: bool | None = None
    deck: str | None = None


class _NewDue(BaseModel):
    due_at: Due | None


class _Zone(BaseModel):
    utc_offset: int = Field(0, gt=-_DAY_MINUTES, lt=_DAY_MINUTES)


def _class_json(school_class: SchoolClass) -> Json:
    fields = {name: getattr(school_class, name) for name in ("id", "name", "code", "open")}
    return fields | {"deck": school_class.deck_id}


@blueprint.get("/api/v1/classes")
def list_classes() -> Json:
    return {
        "teaching": [_class_json(school_class) for school_class in own_classes()],
        "attending": [{"id": p.class_id, "name": p.school_class.name} for p in own_places()],
    }


@blueprint.post("/api/v1/classes")
@rate_limit(20)
def make_class() -> tuple[Json, int]:
    school_class = SchoolClass(name=json_body(_Named).name, teacher_id=me().id, code=new_code())
    db().add(school_class)
    db().flush()
    return _class_json(school_class), 201


@blueprint.get("/api/v1/classes/<class_id>")
def read_class(class_id: str) -> Json:
    school_class = own_class(class_id)
    return _class_json(school_class) | {
        "tasks": [task_json(task) for task in school_class.tasks],
        "pupils": [
            {"id": pupil.id, "name": pupil.name, "work": [work.to_json() for work in works]}
            for pupil, works in grid(school_class)
        ],
        "confusions": [confusion._asdict() for confusion in confused_cards(school_class)],
    }


@blueprint.patch("/api/v1/classes/<class_id>")
def change_class(class_id: str) -> Json:
    school_class, changes = own_class(class_id), json_body(_ClassChanges)
    school_class.name = changes.name or school_class.name
    if changes.open is not None:
        school_class.open = changes.open
    if "deck" in changes.model_fields_set:
        if changes.deck not in (None, *own_deck_names(me().id)):
            abort(404)
        places.set_deck(school_class, changes.deck)
    return _class_json(school_class)


@blueprint.delete("/api/v1/classes/<class_id>")
def delete_class(class_id: str) -> tuple[str, int]:
    places.set_deck(own_class(class_id), None)
    db().execute(delete(SchoolClass).filter_by(id=class_id))
    return "", 204


@blueprint.get("/api/v1/classes/<class_id>/results.csv")
@rate_limit(20)
def results(class_id: str) -> Response:
    school_class = own_class(class_id)
    zone = timezone(timedelta(minutes=validate(_Zone, request.args.to_dict()).utc_offset))
    return spreadsheet(sheet_rows(school_class, zone), f"{school_class.name}.csv")


@blueprint.post("/api/v1/classes/<class_id>/tasks")
def add_task(class_id: str) -> tuple[Json, int]:
    return task_json(set_task(own_class(class_id), json_body(NewTask))), 201


@blueprint.patch("/api/v1/classes/<class_id>/tasks/<task_id>")
def change_task(class_id: str, task_id: str) -> Json:
    task = part_of(own_class(class_id), Task, task_id)
    task.due_at = json_body(_NewDue).due_at
    return task_json(task)


@blueprint.delete("/api/v1/classes/<class_id>/tasks/<task_id>")
def delete_task(class_id: str, task_id: str) -> tuple[str, int]:
    db().delete(part_of(own_class(class_id), Task, task_id))
    return "", 204


@blueprint.patch("/api/v1/classes/<class_id>/pupils/<pupil_id>")
def rename_pupil(class_id: str, pupil_id: str) -> Json:
    pupil = part_of(own_class(class_id), Pupil, pupil_id)
    places.rename(pupil, json_body(_Named).name)
    return {"id": pupil.id, "name": pupil.name}


@blueprint.delete("/api/v1/classes/<class_id>/pupils/<pupil_id>")
def remove_pupil(class_id: str, pupil_id: str) -> tuple[str, int]:
    places.remove(part_of(own_class(class_id), Pupil, pupil_id))
    return "", 204


@blueprint.post("/api/v1/classes/<class_id>/pupils/<pupil_id>/code")
def reset_code(class_id: str, pupil_id: str) -> Json:
    pupil = part_of(own_class(class_id), Pupil, pupil_id)
    places.reset_code(pupil)
    return {"code": spaced(pupil.code)}


@blueprint.get(f"{_WORK}/attempts/<attempt_id>")
def read_attempt(class_id: str, pupil_id: str, task_id: str, attempt_id: str) -> Json:
    pupil, task = own_work(class_id, pupil_id, task_id)
    found = attempts_by(db(), as_learners([pupil]), task.subject, attempt_id=attempt_id)
    if not found:
        abort(404)
    return dict(attempt_json(db(), found[0][1]) or abort(404))


@blueprint.post(f"{_WORK}/games/<table_id>")
def copy_to_library(class_id: str, pupil_id: str, task_id: str, table_id: str) -> Json:
    pupil, task = own_work(class_id, pupil_id, task_id)
    game = copy_game(task, pupil, table_id)
    return {"id": game.id, "seat": game.seat}
