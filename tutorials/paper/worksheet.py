"""A lesson as a worksheet, and its answer key as another file.

The worksheet is made only from what `Task.present` shows a learner, so it holds no answer.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether

from recorder.wording.house_rules import describe_rules
from schemas.errors import HuapaiError
from schemas.lesson import Lesson
from schemas.lesson_steps import Exercise
from schemas.messages import Joined, Message
from tutorials.data_urls import read_data_url
from tutorials.decks.photos import open_photo
from tutorials.grading import AnyTask, task_of
from tutorials.paper.document import TEXT_WIDTH, PdfContext, as_jpeg, check_length, draw_picture
from tutorials.paper.exercises import EXERCISES, letter
from tutorials.paper.figures import score_figure
from tutorials.paper.markdown import markdown_blocks
from tutorials.paper.plan_figures import plan_figures
from tutorials.paper.short_answers import short_answer
from tutorials.paper.typesetting import BODY, HEADING, SMALL, TITLE, paragraph

_PICTURE_ROOM: Final = (TEXT_WIDTH, 70 * mm)
_PICTURE_PIXELS: Final = 25_000_000
_PICTURE_SIDE: Final = 1400
_POINTS_TO_A_PIXEL: Final = 0.75
_BLANK: Final = "_" * 22


def worksheet_pdf(pdf: PdfContext, lesson: Lesson) -> bytes:
    blanks = Message("Name {blank}  Date {blank}", blank=_BLANK)
    head = [paragraph(pdf, blanks, BODY._replace(before=8))]
    return _print(pdf, lesson, lesson.title.message, head, _question)


def answer_key_pdf(pdf: PdfContext, lesson: Lesson) -> bytes:
    title = Message("Answer key: {title}", title=lesson.title.message)
    return _print(pdf, lesson, title, [], _answer)


def _print(
    pdf: PdfContext,
    lesson: Lesson,
    title: Message,
    head: Sequence[Flowable],
    body: Callable[[PdfContext, AnyTask], Iterator[Flowable]],
) -> bytes:
    check_length(0, sum(len(step.model_dump_json()) for step in lesson.steps) // 2)
    about = [pdf.say(lesson.summary.message), pdf.say(describe_rules(lesson.rules))]
    story = [
        paragraph(pdf, title, TITLE),
        paragraph(pdf, " · ".join(filter(None, about)), SMALL),
        *head,
    ]
    for number, step in enumerate(lesson.steps, 1):
        task = task_of(lesson, step)
        if parts := list(body(pdf, task)):
            rules = [describe_rules(task.rules)] if task.rules != lesson.rules else []
            heading = Joined([Message("Step {n}", n=number), *rules], "clauses")
            story.append(KeepTogether([paragraph(pdf, heading, HEADING), *parts]))
    return pdf.build(title, story)


def _question(pdf: PdfContext, task: AnyTask) -> Iterator[Flowable]:
    shown = task.present()
    yield from markdown_blocks(pdf, pdf.say(shown["text"]))
    if shown["picture"]:
        yield _picture(pdf, shown["picture"])
    yield from EXERCISES[shown["kind"]](pdf, shown)


class _Picture(Flowable):
    """reportlab's own `Image` holds its decoded pixels for as long as the document lives."""

    def __init__(self, jpeg: io.BytesIO, width: float, height: float) -> None:
        super().__init__()
        self._jpeg, self.width, self.height, self.hAlign = jpeg, width, height, "CENTER"

    def draw(self) -> None:
        draw_picture(self.canv, self._jpeg, self.width, self.height)


def _picture(pdf: PdfContext, url: str) -> Flowable:
    try:
        picture = open_photo(read_data_url(url)[1], _PICTURE_SIDE, _PICTURE_PIXELS)
    except HuapaiError:
        return paragraph(pdf, Message("(This picture cannot be printed.)"), SMALL)
    scale = min(room / side for room, side in zip(_PICTURE_ROOM, picture.size, strict=True))
    width, height = (side * min(scale, _POINTS_TO_A_PIXEL) for side in picture.size)
    return _Picture(as_jpeg(picture), width, height)


def _answer(pdf: PdfContext, task: AnyTask) -> Iterator[Flowable]:
    shown = task.present()
    if not shown["graded"]:
        return
    worked = task.worked()
    if shown["kind"] in ("choice", "find_card"):
        right = task.answers() if shown["kind"] == "choice" else [[worked.answer]]
        letters = " / ".join(" + ".join(map(letter, picks)) for picks in right)
        yield paragraph(pdf, letters, BODY._replace(bold=True))
    yield from markdown_blocks(pdf, pdf.say(worked.text))
    if isinstance(task.step, Exercise) and shown["kind"] != "move" and (also := task.step.accept):
        yield paragraph(
            pdf, Message("Accepted too: {answers}", answers=Joined(map(short_answer, also)))
        )
    yield from plan_figures(pdf, worked.plans)
    if worked.score:
        yield from score_figure(pdf, worked.score)
    yield from markdown_blocks(pdf, pdf.say(task.step.explanation.message))
