"""Suggesting lesson steps for one position: a moment of a game, or a typed hand."""

from typing import Any

from recorder.game.replay import state_at
from recorder.game.state import State
from recorder.hands.groups import FULL_SIZE
from recorder.hands.notation import format_hand, parse_hand
from schemas.errors import IllegalError
from schemas.events import Action, Discard
from schemas.lesson_steps import Step
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import Rules
from tutorials.drafting.step_kinds import new_step


def steps_in_game(record: Record, key: str, event: int, seat: int) -> list[Step]:
    """Steps for the position after `event` as `seat` sees it, the most likely wanted first.

    `key` is the record's key in the lesson.
    """
    if event >= len(record.events):
        raise IllegalError(Message("The game has no event {n}.", n=event))
    state = state_at(record, event)
    if state.result is not None:
        steps = steps_of_hand(**winning_hand(state))
        return [step for step in steps if step.kind != "move"]
    steps = []
    asked = _decision_near(record, state, event, seat)
    if asked is not None and (record.complete or state_at(record, asked).known_actor is not None):
        steps.append(new_step("move", record=key, event=asked))
    steps.append(new_step("walk", record=key, start=event, end=event, seat=seat))
    if state.phase != "over" and record.complete:
        steps.append(new_step("play", record=key, event=event, seat=seat))
    return steps


def _decision_near(record: Record, state: State, event: int, seat: int) -> int | None:
    """The event after which to ask for a move, or None if there is no move to ask about.

    A teacher may have paused the replay just before the move that they mean, or just after
    it.
    """
    last = record.events[event]
    just_moved = last.seat if isinstance(last, Action) else None
    actor = state.known_actor
    if actor is not None and (actor == seat or just_moved != seat):
        return event
    return None if just_moved is None else event - 1


def winning_hand(state: State) -> dict[str, Any]:
    """The winner's cards, as the fields of a step that counts them."""
    assert state.winner is not None
    hand, rules = state.hand(state.winner), state.rules
    if any(meld.kind == "fan" and not meld.face_down for meld in hand.melds):
        # Typed, that 泛 would be face down and free to move. The rest are laid again already.
        rules = rules.model_copy(update={"regroup_tong": False})
    discards = [event.card for event in state.events if isinstance(event, Discard)]
    return {
        "hand": format_hand(hand),
        "on_discard": None if state.fed_by is None else discards[-1],
        "rules": rules,
    }


def steps_of_hand(
    hand: str, rules: Rules, seen: str = "", on_discard: str | None = None
) -> list[Step]:
    """Steps for a typed hand, the most likely wanted first. The caller must check each one."""
    cards = parse_hand(hand, rules=rules)
    shared: dict[str, Any] = {"hand": format_hand(cards), "rules": rules}
    return [
        new_step("count_hu", on_discard=on_discard, **shared),
        *([new_step("move", seen=seen, **shared)] if cards.size == FULL_SIZE else []),
        new_step("arrange", **shared),
        new_step("main_jing", **shared),
        new_step("text", **shared),
    ]
