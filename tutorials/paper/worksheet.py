"""A lesson as a worksheet, and its answer key as another file.

The worksheet is made only from what `present` shows a learner, so it holds no answer.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether
from reportlab.platypus import Image as PictureFlowable

from recorder.wording.house_rules import describe_rules
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
from schemas.lesson_steps import Exercise
from schemas.messages import Joined, Message
from tutorials.data_urls import read_data_url
from tutorials.decks.photos import open_photo
from tutorials.grading import AnyTask, task_of
from tutorials.paper.document import MEASURE, Press, as_jpeg, check_length
from tutorials.paper.exercises import EXERCISES, letter
from tutorials.paper.figures import score_figure
from tutorials.paper.prose import prose
from tutorials.paper.short_answers import short_answer
from tutorials.paper.typesetting import BODY, HEADING, SMALL, TITLE, words

_PICTURE_ROOM: Final = (MEASURE, 70 * mm)
_PICTURE_PIXELS: Final = 25_000_000
_PICTURE_SIDE: Final = 1400
_POINTS_TO_A_PIXEL: Final = 0.75
_BLANK: Final = "_" * 22


def worksheet_pdf(press: Press, lesson: Lesson) -> bytes:
    blanks = Message("Name {blank}  Date {blank}", blank=_BLANK)
    head = [words(press, blanks, BODY._replace(before=8))]
    return _print(press, lesson, lesson.title.message, head, _question)


def answer_key_pdf(press: Press, lesson: Lesson) -> bytes:
    title = Message("Answer key: {title}", title=lesson.title.message)
    return _print(press, lesson, title, [], _answer)


def _print(
    press: Press,
    lesson: Lesson,
    title: Message,
    head: Sequence[Flowable],
    body: Callable[[Press, AnyTask], Iterator[Flowable]],
) -> bytes:
    check_length(0, sum(len(step.model_dump_json()) for step in lesson.steps) // 2)
    about = [press.say(lesson.summary.message), press.say(describe_rules(lesson.rules))]
    story = [
        words(press, title, TITLE),
        words(press, " · ".join(filter(None, about)), SMALL),
        *head,
    ]
    for number, step in enumerate(lesson.steps, 1):
        task = task_of(lesson, step)
        if parts := list(body(press, task)):
            rules = [describe_rules(task.rules)] if task.rules != lesson.rules else []
            heading = Joined([Message("Step {n}", n=number), *rules], "clauses")
            story.append(KeepTogether([words(press, heading, HEADING), *parts]))
    return press.flow(title, story)


def _question(press: Press, task: AnyTask) -> Iterator[Flowable]:
    shown = task.present()
    yield from prose(press, press.say(shown["text"]))
    if shown["picture"]:
        yield _picture(press, shown["picture"])
    yield from EXERCISES[shown["kind"]](press, shown)


def _picture(press: Press, url: str) -> Flowable:
    try:
        picture = open_photo(read_data_url(url)[1], _PICTURE_SIDE, _PICTURE_PIXELS)
    except HuapaiError:
        return words(press, Message("(This picture cannot be printed.)"), SMALL)
    scale = min(room / side for room, side in zip(_PICTURE_ROOM, picture.size, strict=True))
    width, height = (side * min(scale, _POINTS_TO_A_PIXEL) for side in picture.size)
    return PictureFlowable(as_jpeg(picture), width, height)


def _answer(press: Press, task: AnyTask) -> Iterator[Flowable]:
    shown = task.present()
    if not shown["graded"]:
        return
    worked = task.worked()
    if shown["kind"] in ("choice", "find_card"):
        right = task.answers() if shown["kind"] == "choice" else [[worked.answer]]
        letters = " / ".join(" + ".join(map(letter, picks)) for picks in right)
        yield words(press, letters, BODY._replace(bold=True))
    yield from prose(press, press.say(worked.text))
    if isinstance(task.step, Exercise) and shown["kind"] != "move" and (also := task.step.accept):
        yield words(
            press, Message("Accepted too: {answers}", answers=Joined(map(short_answer, also)))
        )
    if worked.score:
        yield from score_figure(press, worked.score)
    yield from prose(press, press.say(task.step.explanation.message))
