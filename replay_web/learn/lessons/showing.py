"""What static/step.js draws, for a task of any lesson, stored or not. Each needs a request."""

from functools import lru_cache

from markupsafe import Markup

from recorder.bots.players import NEIGHBOURS, display_names
from recorder.game.records import read_record, write_record
from recorder.game.state import SEATS
from recorder.game.view import seen_events
from replay_web.platform.language import language, say
from replay_web.ui.board import Board, board_of, frames
from replay_web.ui.cards.pictures import WIDTHS, card_picture, cards_url
from replay_web.ui.markdown import markdown
from schemas.errors import IllegalError
from schemas.lesson_steps import MoveStep, WalkStep
from schemas.messages import Message
from schemas.reading import Json
from schemas.record import Record
from tutorials.data_urls import data_url
from tutorials.decks.pictures import webp
from tutorials.faces.features import PORTRAITS
from tutorials.grading import AnyTask, Verdict


def _html(text: Message) -> Markup:
    return markdown(say(text))


def step_json(task: AnyTask) -> Json:
    """The step without its answer, and without any card that its learner may not see."""
    step = task.present()
    step["html"] = _html(step.pop("text"))
    if "options" in step:
        step["options"] = [_html(option) for option in step["options"]]
    if "secret" in step:
        # Inline, since a picture's address would name its card.
        step["pictures"] = [_inline_picture(cards_url(), face) for face in step.pop("secret")]
        if language() == "en":
            names = step.get("names") or [step["card"]]
            step["meanings"] = {face: PORTRAITS[face].meaning for face in names}
    if seen := step.pop("view", None):
        record = task.lesson.records.get(task.step.record or "")
        step["board"] = board_of(seen, display_names(record.players) if record else NEIGHBOURS)
        step["offered"] = seen.offered
    if step["kind"] == "text":
        step["cards"] = [_portrait(face) for face in step["cards"]]
    if step["kind"] == "walk":
        step["frames"] = _walked(step.pop("record"), step)
        step["captions"] = {event: _html(text) for event, text in step["captions"].items()}
    if isinstance(task.step, MoveStep | WalkStep) and not task.step.show_hu:
        if "board" in step:
            step["board"] = _uncounted(step["board"])
        else:
            step["frames"] = [_uncounted(board) for board in step["frames"]]
    return step


def _walked(record: Record, step: Json) -> list[Board]:
    """Another seat's pass on a discard is left out: it would tell what that seat holds."""
    seat, start = step["seat"], step["start"]
    known = seen_events(record.events, SEATS if seat is None else (seat,))
    boards = _frames(write_record(record), seat, start, step["end"])
    kept = {start, *step["captions"]}
    return [board for board in boards if known[board["step"]] or board["step"] in kept]


def _uncounted(board: Json) -> Json:
    return board | {"seats": [seat | {"hu": None, "main_jing": None} for seat in board["seats"]]}


def hint_html(task: AnyTask, number: int) -> Markup:
    """One of the step's hints, from 0."""
    hints = task.hints()
    if not 0 <= number < len(hints):
        raise IllegalError(Message("There are no more hints."))
    return _html(hints[number])


def verdict_json(task: AnyTask, verdict: Verdict) -> Json:
    """A right answer brings the worked one with it."""
    worked = worked_json(task) if verdict.right else None
    return {"right": verdict.right, "html": _html(verdict.reply), "worked": worked}


def worked_json(task: AnyTask) -> Json:
    worked, explanation = task.worked(), task.step.explanation
    return {
        "answer": worked.answer,
        "html": _html(worked.text),
        "explanation": _html(explanation.message) if explanation else None,
        "score": worked.score,
        "cards": [_portrait(face) for face in worked.cards],
    }


def _portrait(face: str) -> Json:
    portrait = PORTRAITS[face]
    return {"face": face, "meaning": portrait.meaning, "shape": portrait.shape}


@lru_cache(maxsize=256)
def _inline_picture(deck: str, face: str) -> str:
    """`deck` tells apart the visitors' decks, one of which `card_picture` draws from."""
    return data_url("image/webp", webp(card_picture(face, WIDTHS[-1])))


@lru_cache(maxsize=32)
def _frames(record: str, seat: int | None, start: int, end: int) -> list[Board]:
    return frames(read_record(record), seat, start, end, open_hands=seat is None)
