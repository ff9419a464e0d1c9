"""What other rules make of the same 26 cards, and where the presets disagree."""

from typing import NamedTuple

from typing_extensions import TypedDict

from recorder.hands.groups import Hand
from recorder.hands.restrictions import check_hand
from recorder.scoring.differences import Difference, differences
from recorder.scoring.scorer import Score, score
from recorder.wording.house_rules import PRESET_LABELS
from recorder.wording.score_text import name_group
from schemas.errors import IllegalError
from schemas.messages import Joined, Message
from schemas.rules import PRESETS, Rules


class DifferingGroup(TypedDict):
    """A group's 胡 in two counts. It is null in one that arranges the cards without that group."""

    name: Message
    cards: tuple[str, ...]
    ours: int | None
    theirs: int | None


class Disagreement(NamedTuple):
    """Presets that agree with each other on a hand, and not with the rules in use."""

    presets: tuple[str, ...]
    outcome: Message
    groups: list[DifferingGroup]

    @property
    def names(self) -> Message:
        return Joined(PRESET_LABELS[name] for name in self.presets)


def name_differences(found: tuple[Difference, ...]) -> list[DifferingGroup]:
    return [
        {
            "name": name_group(group) if group else Message("Three black 对"),
            "cards": group.cards if group else (),
            "ours": ours,
            "theirs": theirs,
        }
        for group, ours, theirs in found
    ]


def score_under(hand: Hand, rules: Rules, on_discard: str | None) -> Score | None:
    """The score under rules that the hand was not read by. None if they forbid it."""
    try:
        check_hand(hand, rules)
        return score(hand, rules, on_discard)
    except IllegalError:
        return None


def disagreements(hand: Hand, rules: Rules, on_discard: str | None = None) -> list[Disagreement]:
    """The presets that differ on the hand's 胡 or on whether it wins. Points are not compared."""
    ours = score(hand, rules, on_discard)
    alike: dict[tuple[Message, tuple[Difference, ...]], list[str]] = {}
    for name, preset in PRESETS.items():
        theirs = score_under(hand, preset, on_discard)
        if ours.wins and on_discard and rules.win_on_discard and not preset.win_on_discard:
            outcome, theirs = Message("no win on a discard"), None
        elif theirs is None:
            if not ours.round:
                continue
            outcome = Message("this hand is not allowed")
        elif (theirs.hu, theirs.wins) == (ours.hu, ours.wins):
            continue
        else:
            outcome = _outcome(theirs, ours)
        their_tally = theirs.tally if theirs else None
        found = differences(ours.tally, their_tally) if ours.tally and their_tally else ()
        alike.setdefault((outcome, found), []).append(name)
    return [
        Disagreement(tuple(names), outcome, name_differences(found))
        for (outcome, found), names in alike.items()
    ]


def _outcome(theirs: Score, ours: Score) -> Message:
    if not theirs.round:
        return Message("not 圆, so no win")
    if not theirs.wins:
        return Message("{hu} 胡, too few to win", hu=theirs.hu)
    if not ours.wins:
        return Message("{hu} 胡, which wins", hu=theirs.hu)
    return Message("{hu} 胡", hu=theirs.hu)
