"""Publishing lessons as versions that never change, loading them, and who may see them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from replay_web.learn.lessons.editions import Edition, built_in
from replay_web.learn.lessons.models import Access, LessonVersion, StoredLesson
from replay_web.platform.storage.columns import now
from schemas.errors import IllegalError
from schemas.lesson import Lesson
from schemas.lesson_parts import Title
from schemas.messages import Message
from tutorials.grading import check_lesson, read_lesson, write_lesson


def publish(
    session: Session, owner_id: str, lesson: Lesson, access: Access = "private"
) -> StoredLesson:
    """Store a new lesson. Raises IllegalError if `check_lesson` finds a fault."""
    text = _checked_text(lesson)
    stored = StoredLesson(owner_id=owner_id, access=access, version=1, **_summary_columns(lesson))
    session.add(stored)
    session.flush()
    session.add(LessonVersion(lesson_id=stored.id, number=1, text=text))
    return stored


def republish(session: Session, stored: StoredLesson, lesson: Lesson) -> None:
    """Make this the newest version, unless it already is. A withdrawn lesson comes back."""
    text = _checked_text(lesson)
    stored.withdrawn_at = None
    if text == version_text(session, stored.id, stored.version):
        return
    # Counted in the database, so that two publishers at once get two numbers.
    changes = _summary_columns(lesson) | {"version": StoredLesson.version + 1, "updated_at": now()}
    session.execute(update(StoredLesson).filter_by(id=stored.id).values(changes))
    session.refresh(stored)
    session.add(LessonVersion(lesson_id=stored.id, number=stored.version, text=text))


def withdraw(stored: StoredLesson) -> None:
    stored.withdrawn_at = now()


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
    text = version_text(session, lesson_id, version) if 0 < version <= stored.version else None
    if text is None:
        return None
    return (_small_edition if len(text) <= _SMALL_CHARACTERS else _large_edition)(
        lesson_id, version, text
    )


def version_text(session: Session, lesson_id: str, version: int) -> str | None:
    return session.scalar(select(LessonVersion.text).filter_by(lesson_id=lesson_id, number=version))


def _edition(lesson_id: str, version: int, text: str) -> Edition:
    return Edition(lesson_id, version, read_lesson(text))


# Two caches: many small lessons stay parsed, while the large ones with pictures cannot fill memory.
_SMALL_CHARACTERS: Final = 50_000
_small_edition = lru_cache(maxsize=128)(_edition)
_large_edition = lru_cache(maxsize=16)(_edition)
