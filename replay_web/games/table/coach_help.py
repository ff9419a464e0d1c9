"""The coach's help at a table against bots. Each use is counted in the game's record."""

from collections.abc import Iterable
from typing import Literal

from recorder.game.view import View
from recorder.hands.groups import FULL_SIZE
from recorder.review import hint, judge, name_action, why_not_win
from recorder.review.plan_json import plans_json
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.solver import analysis
from recorder.wording.score_text import explain_score
from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Seat
from replay_web.games.table.view_models import LiveCount, MoveAdvice, ReadyOption, TableHelpAnswer
from schemas.errors import IllegalError
from schemas.events import Action
from schemas.messages import Message


def check_help(game: LiveGame, seat: Seat) -> None:
    """Raise IllegalError unless this seat may have help now."""
    if game.table.multiplayer:
        raise IllegalError(Message("A seed and the coach's help are only for games against bots."))
    if not game.table.help_allowed:
        raise IllegalError(Message("This deal was set to be played without help."))
    if seat.gone or seat.rests or not game.playing:
        raise IllegalError(Message("You have nothing to decide just now."))


def switch_help(game: LiveGame, seat: Seat, on: bool) -> None:
    check_help(game, seat)
    if on and not game.table.help:
        game.table.count_help("count")
    game.table.help = on
    seat.revision += 1


def live_count(seen: View) -> LiveCount:
    """The hand's 胡 so far, its distance from a win, and its waits if it is 听牌."""
    hand, rules = seen.hand, seen.rules
    distance = analysis.distance(hand, rules, seen.seen) if hand.size in analysis.SIZES else None
    # A winning hand counts as it would be laid down: with its 口, and after any 换统.
    tally = (distance == 0 and score(hand, rules).tally) or count_so_far(hand, rules).tally
    return LiveCount(
        count=explain_score(tally, rules),
        distance=distance,
        ready=_ready_options(seen) if distance is not None and distance <= 1 else [],
    )


def _ready_options(seen: View) -> list[ReadyOption]:
    """The hand's waits or, if it must discard, the waits after each discard that leaves 听牌."""
    hand, rules, visible = seen.hand, seen.rules, seen.seen
    if hand.size < FULL_SIZE:
        return [_ready_option(None, analysis.waits(hand, rules, visible))]
    cards = (each.card for each in analysis.discards(hand, rules, visible) if each.distance == 1)
    return [
        _ready_option(card, analysis.waits(hand.remove(card), rules, (*visible, card)))
        for card in cards
    ]


def _ready_option(discard: str | None, waits: Iterable[analysis.Wait]) -> ReadyOption:
    return ReadyOption(
        discard=discard,
        waits=[{"card": wait.card, "left": wait.left, "hu": wait.hu} for wait in waits],
    )


def answer(game: LiveGame, seat: Seat, question: Literal["hint", "why"]) -> TableHelpAnswer:
    """The coach's best move, or the reason why the seat cannot win."""
    check_help(game, seat)
    seen = game.view(seat)
    if question == "why":
        game.table.count_help("why")
        return TableHelpAnswer(action=None, name=None, text=why_not_win(seen))
    best = hint(seen)
    game.table.count_help("hints")
    return TableHelpAnswer(
        action=best.action,
        name=name_action(best.action),
        text=best.text,
        plans=plans_json(best.plans),
    )


def mistake_warning(game: LiveGame, seat: Seat, action: Action) -> MoveAdvice | None:
    """A warning if the action is a grave mistake and the table's help is on."""
    seen = game.view(seat)
    if not game.table.help or len(seen.actions) < 2:
        return None
    judgement = judge(seen)
    verdict = judgement.verdict(action)
    # Breaking a cheap hand's 听牌 is grave, and may still not be graded a blunder.
    after, at_best = verdict.candidate.distance, judgement.best.distance
    sets_back = at_best is not None and (after is None or after > at_best)
    if not (verdict.grade == "blunder" or (verdict.grade == "mistake" and sets_back)):
        return None
    game.table.count_help("warnings")
    return MoveAdvice(
        action=action, name=name_action(action), text=verdict.text, plans=plans_json(verdict.plans)
    )
