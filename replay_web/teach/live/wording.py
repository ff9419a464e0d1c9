"""Questions and answers in words, for the projector's bars, the results and the class's grid."""

from typing import Any, Final

from recorder.review import name_action
from schemas import limits
from schemas.lesson_parts import Text
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import LANGUAGES, Joined, Message
from tutorials.grading import AnyTask, ChoiceTask, GroupCounts, MoveTask
from tutorials.grading.moves import move_of
from tutorials.markup import cards_markup
from tutorials.paper.short_answers import short_answer

GAME_OUTCOMES: Final = {
    True: Message("reached the goal"),
    False: Message("missed the goal"),
    None: Message("Still playing"),
}


def in_both_languages(words: Message | str, most: int = limits.NOTE_CHARACTERS) -> dict[str, Any]:
    """A `Text` as it is stored."""
    return {
        lang: (words if isinstance(words, str) else words.render(lang))[:most] for lang in LANGUAGES
    }


def stored_words(stored: dict[str, Any]) -> Message:
    return Text.model_construct(**stored).message


def question_words(task: AnyTask) -> Message:
    """Markdown. A question about a card gets its card, without which it says nothing."""
    if isinstance(task.step, NameCardStep | FindCardStep):
        return Joined([task.text, cards_markup([task.step.card])], "sentences")
    return task.text


def answer_words(task: AnyTask, given: Any) -> Message | str:
    answer = task.read(given)
    if isinstance(task, MoveTask):
        return next(name_action(each) for each in task.view.actions if move_of(each) == answer)
    if isinstance(task, ChoiceTask):
        return Joined(task.step.options[place].text.message for place in sorted(set(answer)))
    if isinstance(answer, GroupCounts):
        return f"{answer:d} ({'+'.join(map(str, answer.parts))})"
    return short_answer(answer)


def answer_label(task: AnyTask, given: Any) -> Message | str:
    """Markdown that stands for all the answers that are counted as this one."""
    answer = task.read(given)
    match task.step.kind:
        case "count_hu":
            return f"**{answer:d}**"
        case "name_card" | "find_card" | "main_jing":
            return f"{cards_markup([answer])} {answer}"
        case "pick_group":
            return cards_markup(answer)
        case "arrange":
            return " ".join(cards_markup(pile) for pile in answer if pile)
        case "move" if answer.card:
            return Joined(
                [cards_markup([answer.card]), " ", answer_words(task, given)], "sentences"
            )
    return answer_words(task, given)
