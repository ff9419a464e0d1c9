"""A winning hand to aim at, compared with the hand held: what to keep and what is missing."""

from collections import Counter
from typing import NamedTuple

from typing_extensions import TypedDict

from recorder.hands.groups import Hand, Kind
from recorder.hands.regrouping import Regrouping
from recorder.scoring.scorer import score
from schemas.cards import sort_cards
from schemas.rules import Rules


class NearestWinGroupJson(TypedDict):
    """A group of a winning hand. `missing` are those of its `cards` that are not held yet."""

    kind: Kind
    cards: list[str]
    missing: list[str]
    hu: int


class NearestWinJson(TypedDict):
    """A nearest winning hand: the loose cards to `keep`, those `missing`, and those `spare`."""

    groups: list[NearestWinGroupJson]
    keep: list[str]
    missing: list[str]
    spare: list[str]
    hu: int
    points: int
    main_jing: str | None
    bonus: int


class NearestWinGroup(NamedTuple):
    """A group of the winning hand. `missing` are those of its cards that are still to come."""

    kind: Kind
    cards: tuple[str, ...]
    missing: tuple[str, ...]
    hu: int

    @property
    def held(self) -> tuple[str, ...]:
        return tuple((Counter(self.cards) - Counter(self.missing)).elements())

    def to_json(self) -> NearestWinGroupJson:
        return NearestWinGroupJson(
            kind=self.kind, cards=list(self.cards), missing=list(self.missing), hu=self.hu
        )


class NearestWin(NamedTuple):
    """A winning hand. `keep` and `spare` share the loose cards.

    Its groups end with the melds, which under 换统 are as they would be laid again.
    """

    groups: tuple[NearestWinGroup, ...]
    keep: tuple[str, ...]
    missing: tuple[str, ...]
    spare: tuple[str, ...]
    hu: int
    points: int
    main_jing: str | None
    bonus: int
    regrouping: Regrouping | None

    def to_json(self) -> NearestWinJson:
        return NearestWinJson(
            groups=[group.to_json() for group in self.groups],
            keep=list(self.keep),
            missing=list(self.missing),
            spare=list(self.spare),
            hu=self.hu,
            points=self.points,
            main_jing=self.main_jing,
            bonus=self.bonus,
        )


def nearest_win(hand: Hand, goal: tuple[str, ...], rules: Rules) -> NearestWin:
    """Compare the hand with `goal`, the loose cards of a hand that is 圆 with the same melds."""
    tally, points = score(Hand(goal, hand.melds), rules)
    assert tally is not None
    taken_up, laid = tally.regrouping or ((), ())
    own = dict(enumerate(tally.in_hand))
    for place, meld in enumerate(tally.melds, len(own)):
        if meld in laid:
            own[place] = tally.groups[place]
    held, wanted = Counter(hand.cards), Counter(goal)
    stock, missing = held + Counter(card for meld in taken_up for card in meld.cards), {}
    # Groups that are complete take their cards first, so that the gaps fall in few groups.
    for complete_only in (True, False):
        for place, group in own.items():
            gaps = Counter(group.cards) - stock
            if place not in missing and not (complete_only and gaps):
                missing[place] = tuple(gaps.elements())
                stock -= Counter(group.cards)
    return NearestWin(
        groups=tuple(
            NearestWinGroup(group.kind, group.cards, missing.get(place, ()), group.hu)
            for place, group in enumerate(tally.groups)
        ),
        keep=sort_cards((held & wanted).elements()),
        missing=sort_cards((wanted - held).elements()),
        spare=sort_cards((held - wanted).elements()),
        hu=tally.hu,
        points=points,
        main_jing=tally.main_jing,
        bonus=tally.bonus,
        regrouping=tally.regrouping,
    )
