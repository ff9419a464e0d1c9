"""Publishing lessons as versions that never change, loading them, and who may see them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Final

from sqlalchemy import select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.exc import StaleDataError

from replay_web.learn.lessons.attachments import store_attachment
from replay_web.learn.lessons.content_keys import first_release_keys
from replay_web.learn.lessons.editions import Edition, built_in
from replay_web.learn.lessons.models import (
    Access,
    LessonAttachment,
    LessonVersion,
    StoredAttachment,
    StoredLesson,
)
from replay_web.learn.lessons.packing import digests_in, pack, unpack
from replay_web.learn.lessons.step_keys import StepChange, fresh_keys, inherited_keys, step_changes
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.quota import charge, text_size
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new
from schemas.errors import IllegalError
from schemas.lesson import Lesson
from schemas.lesson_parts import Title
from schemas.messages import Message
from tutorials.grading import check_lesson, read_lesson, write_lesson

#: How far back an edit can be undone, and learners' work from before it count again.
VERSIONS_SEARCHED: Final = 20


def publish(
    session: Session, owner_id: str, lesson: Lesson, access: Access = "private"
) -> StoredLesson:
    """Store a new lesson. Raises IllegalError if `check_lesson` finds a fault."""
    text = _checked_text(lesson)
    # Only now, since storing a new visitor takes the write lock, and checking may take seconds.
    ensure_user(session, owner_id)
    stored = StoredLesson(owner_id=owner_id, access=access, version=1, **_summary_columns(lesson))
    session.add(stored)
    session.flush()
    _add_version(session, stored, 1, text, fresh_keys(lesson, 1))
    return stored


def republish(
    session: Session, stored: StoredLesson, lesson: Lesson, again: Mapping[str, bool] | None = None
) -> None:
    """Make this the newest version, unless it already is. A withdrawn lesson comes back.

    `again` says by step id whether learners do a step again, where that is the teacher's choice.
    """
    text = _checked_text(lesson)
    # Of two publishers at once, the second waits, and then follows the first one's version.
    lock(session, stored.id)
    session.get_one(StoredLesson, stored.id, populate_existing=True)
    stored.withdrawn_at = None
    if text == version_text(session, stored.id, stored.version):
        return
    changes = changes_from(session, stored, lesson)
    inherited = inherited_keys(_version(session, stored.id, stored.version), changes, again or {})
    number = stored.version + 1
    keys = {step: inherited.get(step, key) for step, key in fresh_keys(lesson, number).items()}
    columns = _summary_columns(lesson) | {"version": number, "updated_at": now()}
    session.execute(update(StoredLesson).filter_by(id=stored.id).values(columns))
    _add_version(session, stored, number, text, keys)


def _add_version(
    session: Session, stored: StoredLesson, number: int, file: str, keys: dict[str, str]
) -> None:
    row, contents = _packed_version(stored, number, file, keys)
    charge(session, stored.owner_id, text_size(row.text))
    session.add(row)
    for content in contents:
        attachment_id = store_attachment(session, stored.owner_id, content)
        insert_new(session, LessonAttachment, lesson_id=stored.id, attachment_id=attachment_id)


def _packed_version(
    stored: StoredLesson, number: int, file: str, keys: dict[str, str]
) -> tuple[LessonVersion, list[bytes]]:
    text, contents = pack(file)
    row = LessonVersion(
        lesson_id=stored.id, number=number, text=text, file_length=len(file), step_keys=keys
    )
    return row, contents


def changes_from(session: Session, stored: StoredLesson, lesson: Lesson) -> dict[str, StepChange]:
    """How the steps of this faultless lesson differ from those that are published."""
    # Through the cache, so that what is solved to warn the teacher is not solved again to publish.
    number, file = stored.version + 1, write_lesson(lesson)
    row, _ = _packed_version(stored, number, file, fresh_keys(lesson, number))
    new = _cached_edition(row, lambda: file)
    numbers = range(stored.version - 1, 0, -1)[:VERSIONS_SEARCHED]
    older = (_version(session, stored.id, each) for each in numbers)
    return step_changes(new, _version(session, stored.id, stored.version), older)


def lock(session: Session, lesson_id: str) -> None:
    """Make any other request that locks this lesson wait until this one commits."""
    session.execute(update(StoredLesson).filter_by(id=lesson_id).values(steps=StoredLesson.steps))


def _checked_text(lesson: Lesson) -> str:
    if faults := check_lesson(lesson):
        raise IllegalError(faults[0].placed)
    return write_lesson(lesson)


def _summary_columns(lesson: Lesson) -> dict[str, object]:
    return {"title": lesson.title.model_dump(include={"zh", "en"}), "steps": len(lesson.steps)}


def title_of(stored: StoredLesson) -> Message:
    return Title.model_validate(stored.title).message


def stored_lesson(session: Session, lesson_id: str) -> StoredLesson | None:
    """None for a built-in lesson, a withdrawn one, or no lesson at all."""
    stored = session.get(StoredLesson, lesson_id)
    return None if stored is None or stored.withdrawn_at else stored


def own_lessons(session: Session, owner_id: str) -> Sequence[StoredLesson]:
    """The last edited first."""
    own = select(StoredLesson).filter_by(owner_id=owner_id, withdrawn_at=None)
    return session.scalars(own.order_by(StoredLesson.updated_at.desc())).all()


def may_take(session: Session, lesson_id: str, user_id: str) -> bool:
    return _allows(session, lesson_id, user_id, ("link", "copy"))


def may_copy(session: Session, lesson_id: str, user_id: str) -> bool:
    """Whether the user may have the file, answers and all."""
    return _allows(session, lesson_id, user_id, ("copy",))


def _allows(session: Session, lesson_id: str, user_id: str, levels: tuple[Access, ...]) -> bool:
    if lesson_id in built_in():
        return True
    stored = stored_lesson(session, lesson_id)
    return stored is not None and (stored.owner_id == user_id or stored.access in levels)


def load(session: Session, lesson_id: str, version: int | None = None) -> Edition | None:
    """A built-in or stored lesson, by default its newest version. Access is not checked."""
    if lesson_id in built_in():
        return built_in()[lesson_id]
    stored = session.get(StoredLesson, lesson_id)
    if stored is None:
        return None
    version = stored.version if version is None else version
    return _version(session, lesson_id, version) if 0 < version <= stored.version else None


def _version(session: Session, lesson_id: str, number: int) -> Edition:
    row = session.get_one(LessonVersion, (lesson_id, number))
    return _cached_edition(row, lambda: _file_of(session, row))


def publication_times(session: Session, lesson_id: str) -> Sequence[datetime]:
    """When each version was published, from the first. A built-in lesson has none."""
    query = select(LessonVersion.created_at).filter_by(lesson_id=lesson_id)
    return session.scalars(query.order_by(LessonVersion.number)).all()


def version_text(session: Session, lesson_id: str, version: int) -> str | None:
    """The lesson file, exactly as it was published."""
    row = session.get(LessonVersion, (lesson_id, version))
    return _file_of(session, row) if row else None


def _file_of(session: Session, row: LessonVersion) -> str:
    digests = digests_in(row.text)
    stored = select(StoredAttachment.digest, StoredAttachment.content).join(LessonAttachment)
    stored = stored.where(
        LessonAttachment.lesson_id == row.lesson_id, StoredAttachment.digest.in_(digests)
    )
    contents = dict(session.execute(stored).all())
    if digests - contents.keys():
        raise StaleDataError("The lesson was deleted between reading its text and its pictures.")
    return unpack(row.text, contents)


def _cached_edition(row: LessonVersion, read_file: Callable[[], str]) -> Edition:
    """Cached by content: the packed text names every picture and record by its digest."""
    keys = row.step_keys or {}
    slots = _small_editions if row.file_length <= _SMALL_CHARACTERS else _large_editions
    slot = slots(row.lesson_id, row.number, row.text, frozenset(keys.items()))
    if not slot:
        lesson = read_lesson(read_file())
        slot.append(Edition(row.lesson_id, row.number, lesson, keys or first_release_keys(lesson)))
    return slot[0]


def _empty_slot(*key: Hashable) -> list[Edition]:
    return []


# Two caches: many small lessons stay parsed, while the large ones with pictures cannot fill memory.
_SMALL_CHARACTERS: Final = 50_000
_small_editions = lru_cache(maxsize=128)(_empty_slot)
_large_editions = lru_cache(maxsize=16)(_empty_slot)
