"""A winning hand to aim at, set beside the hand that is held: what to keep and what is missing."""

from collections import Counter
from typing import Any, NamedTuple

from recorder.hands.groups import Hand, Kind
from recorder.scoring.scorer import score
from schemas.cards import sort_cards
from schemas.rules import Rules


class NearestWinGroup(NamedTuple):
    """A whole group of the target. `missing` are those of its cards that are still to come."""

    kind: Kind
    cards: tuple[str, ...]
    missing: tuple[str, ...]
    hu: int

    @property
    def held(self) -> tuple[str, ...]:
        return tuple((Counter(self.cards) - Counter(self.missing)).elements())

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"cards": list(self.cards), "missing": list(self.missing)}


class NearestWin(NamedTuple):
    """A winning hand. Its groups end with the melds; `keep` and `spare` share the loose cards."""

    groups: tuple[NearestWinGroup, ...]
    keep: tuple[str, ...]
    missing: tuple[str, ...]
    spare: tuple[str, ...]
    hu: int
    points: int
    main_jing: str | None
    bonus: int

    def to_json(self) -> dict[str, Any]:
        cards = {name: list(getattr(self, name)) for name in ("keep", "missing", "spare")}
        return self._asdict() | cards | {"groups": [group.to_json() for group in self.groups]}


def target(hand: Hand, goal: tuple[str, ...], rules: Rules) -> NearestWin:
    """The hand's way to `goal`, the loose cards of a hand that is 圆 with the same melds."""
    tally, points = score(Hand(goal, hand.melds), rules)
    assert tally is not None
    own = tally.loose_groups(hand.melds)
    held, wanted = Counter(hand.cards), Counter(goal)
    stock, missing = held.copy(), {}
    # Groups that can be whole take their cards first, so that the gaps fall in few groups.
    for whole_only in (True, False):
        for place, group in enumerate(own):
            gaps = Counter(group.cards) - stock
            if place not in missing and not (whole_only and gaps):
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
    )
