"""Wrapping a generated step as a task that can be shown and graded."""

from schemas.lesson_parts import Text
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import Rules
from tutorials.drafting.attachments import new_lesson
from tutorials.grading import AnyTask, task_of


def bilingual(message: Message) -> Text:
    return Text(zh=message.render("zh"), en=message.render("en"))


def single_step_task(step: Step, rules: Rules, **records: Record) -> AnyTask:
    lesson = new_lesson(rules=rules, steps=(step,), records=records)
    return task_of(lesson, step)
