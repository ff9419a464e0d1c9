"""Which decisions the rules allow. The same check lists moves and refuses illegal ones."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, Final, Literal, cast

from recorder.game.melding import meld_parts, new_meld, without
from recorder.game.state import State
from recorder.hands.groups import CAP, KIND_NAMES, MELD_SIZES, characters_of, set_character
from recorder.hands.restrictions import discardable, meld_restriction
from recorder.scoring.hu_table import is_enough, per_hu_table, points_for
from recorder.scoring.scorer import Score, score
from schemas.cards import CHARACTERS, FACES, UNKNOWN, WILD, sort_cards
from schemas.events import Action, Discard, MakeMeld, Pass, Win
from schemas.messages import Joined, Message
from schemas.rules import Rules

_MeldType = Literal["dui", "zhao", "tong", "fan"]


@per_hu_table
def _faces_by_character(rules: Rules) -> dict[str, frozenset[str]]:
    """The faces that can lie in a meld of each character."""
    return {
        character: frozenset(face for face in FACES if character in characters_of(face, rules))
        for character in CHARACTERS
    }


def choices(state: State, seat: int) -> list[Action]:
    """What a seat may do now or, for a discard on offer, will be asked whether to do."""
    if seat not in (state.asked if state.phase == "claim" else [state.actor]):
        return []
    if not state.knows(seat):
        return []
    actions: list[Action] = []
    if (result := winning_score(state, seat)) is not None:
        actions.append(win_event(seat, result))
    actions += possible_melds(state, seat)
    if state.phase == "turn":
        faces = discardable(state.cards[seat], state.rules)
        actions += [Discard(seat=seat, card=card) for card in faces]
    else:
        actions.append(Pass(seat=seat))
    return actions


def objection(state: State, action: Action) -> Message | None:
    """The rule that forbids this decision, given that its seat is the one being asked."""
    if isinstance(action, MakeMeld):
        return _meld_objection(state, action)
    if isinstance(action, Win):
        return _wrong_win(state, action)
    if isinstance(action, Pass):
        if state.phase == "turn":
            return Message("A turn ends with a discard or a win, not a pass.")
    elif state.phase == "qing_tong":
        return Message("请统 ends with a pass; nobody discards before the dealer's first turn.")
    elif state.phase == "claim":
        return Message("The discard on offer must first be claimed or passed.")
    elif action.card not in state.cards[action.seat]:
        return Message("The hand has no {card} to discard.", card=action.card)
    elif action.card == WILD and WILD not in discardable(state.cards[action.seat], state.rules):
        return Message("Under 别字不下地 a 别杠 is discarded only if no other card is held.")
    return None


def win_event(seat: int, result: Score) -> Win:
    fields = result.to_json()
    # Not validated: the rules decide which 精 there are, and the model checks only what files say.
    return Win.model_construct(
        seat=seat,
        hu=result.hu or 0,
        points=result.points,
        main_jing=cast(Any, fields["main_jing"]),
        groups=[dict(group) for group in fields["groups"]],
    )


def winning_score(state: State, seat: int) -> Score | None:
    """The seat's score, if it may win now."""
    if _untimely_win(state) or not state.knows(seat):
        return None
    result = _full_score(state, seat)
    return result if result.wins else None


def win_objection(state: State, seat: int) -> Message | None:
    """Why a seat that is being asked cannot win now."""
    if untimely := _untimely_win(state):
        return untimely
    result = _full_score(state, seat)
    if not result.round:
        return Message("The hand is not 圆: it does not make eight groups and one 口.")
    return None if result.wins else _too_few_hu(result.hu, state.rules)


def _too_few_hu(hu: int | None, rules: Rules) -> Message:
    return Message("The hand has {hu} 胡, and a win needs {least}.", hu=hu, least=rules.min_hu)


_NO_WIN_IN_QING_TONG: Final = Message("Nobody wins during 请统.")
_NO_WIN_ON_DISCARD: Final = Message("Under these rules a discard cannot complete a hand.")
NO_WIN_AFTER_DUI: Final = Message("A 对 brings no draw, and a win must follow a draw.")


def _untimely_win(state: State) -> Message | None:
    if state.phase == "qing_tong":
        return _NO_WIN_IN_QING_TONG
    if state.phase == "claim":
        return None if state.rules.win_on_discard else _NO_WIN_ON_DISCARD
    return NO_WIN_AFTER_DUI if state.after_dui else None


def _full_score(state: State, seat: int) -> Score:
    hand, offered = state.hand(seat), state.offered
    return score(hand.add(offered) if offered else hand, state.rules, offered)


def _wrong_win(state: State, win: Win) -> Message | None:
    if state.knows(win.seat):
        result = winning_score(state, win.seat)
        if result is None:
            return win_objection(state, win.seat)
        hu, points = result.hu, result.points
    elif untimely := _untimely_win(state):
        return untimely
    elif not is_enough(win.hu, state.rules):
        return _too_few_hu(win.hu, state.rules)
    else:
        hu, points = win.hu, points_for(win.hu, state.rules)
    if (win.hu, win.points) != (hu, points):
        return Message(
            "The win is written as {hu} 胡 (points: {points}), "
            "but the hand has {right_hu} 胡 (points: {right_points}).",
            hu=win.hu,
            points=win.points,
            right_hu=hu,
            right_points=points,
        )
    return None


def possible_melds(state: State, seat: int) -> list[MakeMeld]:
    """Every meld that the seat may make, once for each different choice of cards."""
    melds = (
        MakeMeld(type=kind, seat=seat, cards=cards)
        for kind, cards in dict.fromkeys(_meld_candidates(state, seat))
    )
    return [meld for meld in melds if _meld_objection(state, meld) is None]


def _meld_candidates(state: State, seat: int) -> Iterator[tuple[_MeldType, tuple[str, ...]]]:
    hand, offered = state.cards[seat], state.offered
    faces_of = _faces_by_character(state.rules)
    if offered:
        characters = characters_of(offered, state.rules)
        sizes: dict[_MeldType, int] = {"dui": 2, "zhao": 3}
    else:
        characters, sizes = CHARACTERS, {"tong": 4}
    for character in characters:
        faces = faces_of[character]
        held = [card for card in hand if card in faces]
        if len(held) < 2:
            continue
        for kind, size in sizes.items():
            for cards in combinations(held, size):
                yield kind, sort_cards((*cards, offered) if offered else cards)
    for meld in state.melds[seat]:
        if len(meld.cards) == 4:
            for card in sort_cards(faces_of[meld.character] & set([offered] if offered else hand)):
                yield "fan", sort_cards((*meld.cards, card))


def _meld_objection(state: State, action: MakeMeld) -> Message | None:
    kind, claiming = KIND_NAMES[action.type], state.phase == "claim"
    if action.type in ("dui", "zhao") and not claiming:
        return Message("A {kind} is made with a discard, and none is on offer.", kind=kind)
    if action.type == "tong" and claiming:
        return Message("A 统 is made from the hand in one's own turn, not with a discard.")
    if UNKNOWN in action.cards:
        return Message("Only a face-down 统 or 泛 of a noted game may have unknown cards.")
    if len(action.cards) != MELD_SIZES[action.type] or not set_character(action.cards, state.rules):
        *others, last = characters_of(WILD, state.rules)
        return Message(
            "A {kind} is {n} cards of one character, and 别杠 stands only for {others} or {last}.",
            kind=kind,
            n=MELD_SIZES[action.type],
            others=Joined(others),
            last=last,
        )
    if action.type != "dui" and not state.wall:
        return Message("A {kind} needs a card in the wall.", kind=kind)
    old, from_hand = meld_parts(state.melds[action.seat], action, state.offered)
    if action.type != "fan":
        if old:
            return Message(
                "There is already a meld of {character}: melds hold at most {cap} of a character.",
                character=old.character,
                cap=CAP,
            )
    elif old is None or old.kind not in ("tong", "zhao"):
        return Message("A 泛 grows only from one's own 统 or 招.")
    elif claiming and not state.rules.fan_on_discard:
        return Message("Under these rules a discard cannot make a 泛.")
    elif claiming and old.kind == "zhao":
        return Message("The fifth card of a 招 must come from one's own hand.")
    if from_hand is None:
        return Message("The meld leaves out the discard, or a card of the meld that it grows from.")
    if without(state.cards[action.seat], from_hand) is None:
        return Message("The hand does not hold {cards}.", cards=Joined(from_hand))
    meld = new_meld(action, old, state.offered)
    return meld_restriction(meld, state.melds[action.seat], state.rules)
