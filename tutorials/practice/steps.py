"""Making a lesson's step from words in the code."""

from schemas.lesson_parts import Text
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.record import Record
from tutorials.drafting.parts import new_lesson
from tutorials.grading import AnyTask, task_of


def text(message: Message) -> Text:
    return Text(zh=message.render("zh"), en=message.render("en"))


def lone_task(step: Step, **records: Record) -> AnyTask:
    lesson = new_lesson(steps=(step,), records=records)
    return task_of(lesson, step)
