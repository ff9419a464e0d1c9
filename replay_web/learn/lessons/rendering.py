"""Turns a task into what static/step.js draws, whether its lesson is stored or not.

Everything here needs a request, for the reader's language and deck.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypedDict

from markupsafe import Markup

from recorder.bots.players import display_names, with_you
from recorder.game.records import read_record, write_record
from recorder.game.view import View, seen_events
from recorder.review.plan_json import plans_json
from recorder.scoring.piles import fan
from recorder.wording.house_rules import describe_rules
from replay_web.learn.lessons.step_api_models import (
    CardPortrait,
    ShownArrange,
    ShownChoice,
    ShownCountHu,
    ShownFindCard,
    ShownMainJing,
    ShownMove,
    ShownNameCard,
    ShownPickGroup,
    ShownPlay,
    ShownStep,
    ShownText,
    ShownWalk,
    StepMove,
    StepVerdict,
    WorkedAnswer,
)
from replay_web.platform.language import language, say
from replay_web.ui.board import Board, board_of, frames
from replay_web.ui.cards.pictures import WIDTHS, card_picture, cards_url
from replay_web.ui.markdown import markdown
from schemas.cards import FLOWERED
from schemas.errors import IllegalError
from schemas.lesson_parts import Move
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.data_urls import data_url
from tutorials.decks.pictures import webp
from tutorials.faces.features import PORTRAITS, needs_gloss
from tutorials.grading import (
    AnyTask,
    ArrangeTask,
    ChoiceTask,
    CountHuTask,
    FindCardTask,
    MainJingTask,
    MoveTask,
    NameCardTask,
    PickGroupTask,
    PlayTask,
    TextTask,
    Verdict,
    WalkTask,
)
from tutorials.grading.contents import UnnamedCards
from tutorials.grading.positions import neighbours


class _CommonFields(TypedDict):
    id: str
    html: str
    picture: str | None
    graded: bool
    hints: int
    own_rules: Message | None
    hu_table: Rules | None
    checkpoint: bool


class _PictureFields(TypedDict):
    pictures: list[str]
    described: list[Message]
    tip: bool
    meanings: dict[str, Message] | None


def step_json(task: AnyTask) -> ShownStep:
    """The step without its answer, and without any card that its learner may not see."""
    common = _CommonFields(
        id=task.step.id,
        html=_html(task.text),
        picture=task.picture,
        graded=task.graded,
        hints=len(task.hints()),
        own_rules=describe_rules(task.rules) if task.rules != task.lesson.rules else None,
        hu_table=task.rules if task.counts_hu else None,
        checkpoint=task.step.checkpoint is not None,
    )
    match task:
        case TextTask():
            return _text(task, common)
        case NameCardTask():
            return _name_card(task, common)
        case FindCardTask():
            return _find_card(task, common)
        case ChoiceTask():
            return _choice(task, common)
        case PickGroupTask():
            return ShownPickGroup(kind="pick_group", **common, **task.shown())
        case ArrangeTask():
            return ShownArrange(kind="arrange", **common, **task.shown())
        case CountHuTask():
            return ShownCountHu(kind="count_hu", **common, **task.shown())
        case MainJingTask():
            return ShownMainJing(kind="main_jing", **common, **task.shown())
        case MoveTask():
            return _move(task, common)
        case WalkTask():
            return _walk(task, common)
        case PlayTask():
            return _play(task, common)
    raise NotImplementedError(f"No page can show a step of the kind {task.step.kind}.")


def hint_html(task: AnyTask, number: int) -> Markup:
    """One of the step's hints, from 0."""
    hints = task.hints()
    if not 0 <= number < len(hints):
        raise IllegalError(Message("There are no more hints."))
    return _html(hints[number])


def hints_html(task: AnyTask, read: int) -> list[str]:
    """The hints that were read. The step may have fewer by now."""
    return [_html(hint) for hint in task.hints()[:read]] if read else []


def verdict_json(task: AnyTask, verdict: Verdict) -> StepVerdict:
    """The verdict on an answer, with the worked answer if it was right."""
    worked = worked_json(task) if verdict.right else None
    return StepVerdict(
        right=verdict.right,
        html=_html(verdict.reply),
        worked=worked,
        stray=verdict.stray,
        marks=verdict.marks,
        plans=plans_json(verdict.plans) or None,
    )


def worked_json(task: AnyTask) -> WorkedAnswer:
    worked, explanation = task.worked(), task.step.explanation
    return WorkedAnswer(
        answer=worked.answer,
        html=_html(worked.text),
        explanation=_html(explanation.message) if explanation else None,
        score=worked.score,
        cards=_portraits(worked.cards),
        plans=plans_json(worked.plans) or None,
    )


def _text(task: TextTask, common: _CommonFields) -> ShownText:
    shown = task.shown()
    return ShownText(
        kind="text",
        **common,
        cards=_portraits(shown["cards"]),
        score=shown.get("score"),
        piles=shown.get("piles"),
        melds=shown.get("melds"),
    )


def _name_card(task: NameCardTask, common: _CommonFields) -> ShownNameCard:
    shown = task.shown()
    pictures = _pictures(shown, named=shown["names"])
    return ShownNameCard(kind="name_card", **common, **pictures, names=shown["names"])


def _find_card(task: FindCardTask, common: _CommonFields) -> ShownFindCard:
    shown = task.shown()
    pictures = _pictures(shown, named=[shown["card"]])
    return ShownFindCard(kind="find_card", **common, **pictures, card=shown["card"])


def _choice(task: ChoiceTask, common: _CommonFields) -> ShownChoice:
    shown = task.shown()
    return ShownChoice(
        kind="choice",
        **common,
        options=[_html(option) for option in shown["options"]],
        several=shown["several"],
        piles=shown["piles"],
        melds=shown["melds"],
    )


def _move(task: MoveTask, common: _CommonFields) -> ShownMove:
    shown = task.shown()
    board = _board(task, shown["view"])
    if not shown["whole"]:
        seen = shown["view"]
        assert seen.seat is not None
        board["seats"][seen.seat]["piles"] = fan(seen.hand, seen.rules)
    return ShownMove(
        kind="move",
        **common,
        board=board if task.step.show_hu else _without_hu(board),
        offered=shown["view"].offered,
        whole=shown["whole"],
        seen=shown["seen"],
        moves=[
            StepMove(move=Move.model_validate(each["move"]), name=each["name"])
            for each in shown["moves"]
        ],
    )


def _walk(task: WalkTask, common: _CommonFields) -> ShownWalk:
    shown = task.shown()
    record, seat, start, end = shown["record"], shown["seat"], shown["start"], shown["end"]
    # Another seat's pass on a discard gets no frame: it would tell what that seat holds.
    known = seen_events(record.events, record.rules.setup.seats if seat is None else (seat,))
    kept = {start, *shown["captions"]}
    boards = [
        board if task.step.show_hu else _without_hu(board)
        for board in _frames(write_record(record), seat, start, end)
        if known[board["step"]] or board["step"] in kept
    ]
    captions: dict[int, str] = {event: _html(text) for event, text in shown["captions"].items()}
    return ShownWalk(
        kind="walk", **common, seat=seat, start=start, end=end, frames=boards, captions=captions
    )


def _play(task: PlayTask, common: _CommonFields) -> ShownPlay:
    shown = task.shown()
    board, offered = _board(task, shown["view"]), shown["view"].offered
    return ShownPlay(kind="play", **common, board=board, offered=offered, goal=shown["goal"])


def _html(text: Message) -> Markup:
    return markdown(say(text))


def _board(task: MoveTask | PlayTask, seen: View) -> Board:
    record = task.lesson.records.get(task.step.record or "")
    if not record:
        return board_of(seen, neighbours(seen.rules))
    return board_of(seen, with_you(display_names(record.players), seen.seat))


def _without_hu(board: Board) -> Board:
    """The board without the running count of any hand."""
    return {**board, "seats": [{**seat, "hu": None, "main_jing": None} for seat in board["seats"]]}


def _portraits(faces: Iterable[str]) -> list[CardPortrait]:
    return [
        CardPortrait(
            face=face,
            meaning=PORTRAITS[face].meaning,
            shape=PORTRAITS[face].shape,
            glossed=needs_gloss(face, language()),
        )
        for face in faces
    ]


def _meaning(face: str) -> Message:
    meaning = PORTRAITS[face].meaning
    return Message("{meaning}, flowered", meaning=meaning) if face in FLOWERED else meaning


def _pictures(cards: UnnamedCards, named: list[str]) -> _PictureFields:
    meanings = {face: _meaning(face) for face in named}
    return {
        "pictures": [_inline_picture(cards_url(), face) for face in cards["secret"]],
        "described": cards["described"],
        "tip": cards["tip"],
        "meanings": meanings if language() == "en" else None,
    }


@lru_cache(maxsize=256)
def _inline_picture(deck: str, face: str) -> str:
    """`deck` is only part of the cache's key: `card_picture` draws from the visitor's deck."""
    return data_url("image/webp", webp(card_picture(face, WIDTHS[-1])))


@lru_cache(maxsize=32)
def _frames(record: str, seat: int | None, start: int, end: int) -> list[Board]:
    """`record` is a record's text, which can be a cache's key."""
    return frames(read_record(record), seat, start, end, open_hands=seat is None)
