"""Splitting a lesson into an outline and attachments, and joining them again.

The outline is the lesson without its records and pictures. Those are large and never edited,
so the editor stores them separately, as attachments.
"""

import hashlib
from contextlib import suppress
from typing import Any, Final, NamedTuple

from recorder.game.records import read_record, write_record
from schemas import limits
from schemas.errors import HuapaiError, UnreadableError
from schemas.lesson import FORMAT, VERSION, Lesson
from schemas.lesson_parts import Title
from schemas.lesson_steps import record_key
from schemas.messages import LANGUAGES, Message
from schemas.reading import validate
from schemas.record import Record
from schemas.rules import Rules
from tutorials.data_urls import data_url, read_data_url
from tutorials.drafting.deals import following_rules

RECORD_TYPE: Final = "application/json"


class Attachment(NamedTuple):
    """A record or a picture, as the bytes of its own file."""

    key: str
    mimetype: str
    content: bytes


def new_lesson(**fields: Any) -> Lesson:
    blank = {"format": FORMAT, "version": VERSION, "title": {}, "steps": ()}
    return Lesson.model_validate(blank | fields)


def attach(mimetype: str, content: bytes) -> Attachment:
    """An attachment keyed by a hash of its content, so that adding it twice stores it once."""
    return Attachment(hashlib.sha256(content).hexdigest()[:12], mimetype, content)


def attach_record(record: Record) -> Attachment:
    """A game as an attachment, without the teacher's private notes or links to other games."""
    # Who pays stays, since it decides which moves are right.
    match = {"paying": record.paying.model_dump()} if record.paying.losers_pay else None
    bare = record.model_copy(update={"notes": (), "match": match, "parent": None})
    return attach(RECORD_TYPE, write_record(bare).encode())


def take_apart(lesson: Lesson) -> tuple[Lesson, list[Attachment]]:
    """A lesson's outline and attachments. The inverse of `put_together`."""
    attachments = [
        Attachment(key, RECORD_TYPE, write_record(record).encode())
        for key, record in lesson.records.items()
    ]
    for key, url in lesson.pictures.items():
        try:
            attachments.append(Attachment(key, *read_data_url(url)))
        except UnreadableError:
            raise UnreadableError(Message("The picture “{key}” is cut short.", key=key)) from None
    return outline_of(lesson), attachments


def outline_of(lesson: Lesson) -> Lesson:
    return lesson.model_copy(update={"records": {}, "pictures": {}})


def keys_used(outline: Lesson) -> set[str]:
    """The keys of the attachments that the outline's steps refer to."""
    return {key for step in outline.steps for key in (record_key(step), step.picture) if key}


def record_in_lesson(content: bytes, rules: Rules) -> Record:
    """An attached record. A fixed deal follows the lesson's `rules`, if its cards allow that."""
    record = read_record(content)
    with suppress(HuapaiError):
        return following_rules(record, rules)
    return record


def put_together(outline: Lesson, attachments: list[Attachment]) -> Lesson:
    """The whole lesson, validated, from its outline and attachments."""
    records, pictures = {}, {}
    for key, mimetype, content in attachments:
        if mimetype == RECORD_TYPE:
            records[key] = record_in_lesson(content, outline.rules)
        else:
            pictures[key] = data_url(mimetype, content)
    # An editor spells out every field; a file is easier to read without the empty ones.
    fields = outline.model_dump(exclude_defaults=True)
    return validate(Lesson, fields | {"records": records, "pictures": pictures})


def copy_of(lesson: Lesson) -> Lesson:
    """The lesson with "(copy)" added to its title."""
    title = {
        lang: Message("{title} (copy)", title=text).render(lang)[: limits.TITLE_CHARACTERS]
        for lang in LANGUAGES
        if (text := getattr(lesson.title, lang))
    }
    return lesson.model_copy(update={"title": Title(**title)})
