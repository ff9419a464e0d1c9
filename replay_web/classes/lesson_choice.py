"""Which lessons a teacher can set or print."""

from collections.abc import Iterable, Sequence

from sqlalchemy import select

from replay_web.accounts.identity import user_id
from replay_web.classes.access import last_stays, own_places
from replay_web.classes.models import SchoolClass, Task
from replay_web.lessons import store
from replay_web.lessons.editions import built_in
from replay_web.lessons.models import StoredLesson
from replay_web.storage.database import db
from schemas.messages import Message


def lesson_title(lesson_id: str) -> Message:
    if lesson_id in built_in():
        return built_in()[lesson_id].lesson.title.message
    stored = db().get(StoredLesson, lesson_id)
    return store.title_of(stored) if stored else Message("A lesson that is gone")


def lesson_choices(wanted: str | None) -> list[tuple[Message, list[tuple[str, Message]]]]:
    """Ids and titles under headings: the visitor's own, the course, and `wanted` if shared."""
    own = [lesson.id for lesson in store.own_lessons(db(), user_id())]
    other = wanted and wanted not in (*own, *built_in()) and store.may_take(db(), wanted, user_id())
    groups = (
        (Message("Shared with you"), [wanted] if wanted and other else []),
        (Message("Your own lessons"), own),
        (Message("The course"), list(built_in())),
    )
    return [(label, [(each, lesson_title(each)) for each in ids]) for label, ids in groups]


def may_have_answers(lesson_id: str) -> bool:
    """Whoever may have the lesson's file, unless another teacher has set it for them."""
    stored = store.stored_lesson(db(), lesson_id)
    if stored and stored.owner_id == user_id():
        return True
    return store.may_copy(db(), lesson_id, user_id()) and all(
        group.teacher_id == user_id() for group in _setting(lesson_id, last_stays())
    )


def classes_that_set(lesson_id: str) -> Sequence[SchoolClass]:
    """Those in which the visitor is a pupil."""
    return _setting(lesson_id, [pupil.class_id for pupil in own_places()])


def _setting(lesson_id: str, class_ids: Iterable[str]) -> Sequence[SchoolClass]:
    query = select(SchoolClass).join(Task).where(Task.kind == "lesson", Task.subject == lesson_id)
    return db().scalars(query.where(SchoolClass.id.in_(class_ids))).all()
