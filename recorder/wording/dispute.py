"""Settling an argument: the rules or the slips by which a hand comes to the 胡 that someone says.

Explanations are tried from the simplest: one house rule, a preset, the last card, one slip. Two
house rules that no preset has together are named only if nothing else fits.
"""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any, Final, Literal, NamedTuple

from recorder.hands.groups import Hand
from recorder.scoring.differences import Difference, differences
from recorder.scoring.hu_table import points_for
from recorder.scoring.listing import ranked_tallies
from recorder.scoring.scorer import Score, Tally, score
from recorder.wording.house_rules import HOUSE_RULES, PRESET_LABELS, name_rule
from recorder.wording.miscounts import hu_miscounts
from recorder.wording.other_counts import DifferingGroup, name_differences, score_under
from schemas.messages import Joined, Message
from schemas.rules import PRESETS, Rules

CauseKind = Literal["rule", "last_card", "slip"]

_MOST_CAUSES: Final = 3
#: The house rules that can change a hand's 胡, those that most presets change first.
_SCORING_RULES: Final = (
    *("wild_table", "zhao_table", "main_jing"),
    *("black_dui_bonus", "regroup_tong", "jing"),
)
_ROUNDINGS: Final = ("round_up", "round_nearest")

#: A way to count, the hand as it counts it, and its words.
_Ways = Iterator[tuple[CauseKind, Tally | None, Message]]


class Cause(NamedTuple):
    kind: CauseKind
    text: Message
    groups: list[DifferingGroup]


class Settlement(NamedTuple):
    agreed: bool
    text: Message
    #: The simplest first.
    causes: list[Cause]


def settle(hand: Hand, said: int, rules: Rules, on_discard: str | None = None) -> Settlement:
    """Why someone might say that these 26 cards are `said` 胡."""
    ours = score(hand, rules, on_discard)
    if ours.hu == said:
        return Settlement(True, Message("They are right: it is {hu} 胡.", hu=said), [])
    dispute = _Dispute(hand, said, rules, on_discard, ours)
    causes = dispute.causes(
        chain(dispute.by_rules(1), dispute.by_presets(), dispute.by_last_card(), dispute.by_slips())
    ) or dispute.causes(dispute.by_rules(2))
    if ours.wins and said == ours.points:
        causes.insert(0, Cause("slip", Message("That is the hand's points, not its 胡."), []))
    elif rounding := dispute.by_rounding():
        causes.insert(sum(cause.kind == "rule" for cause in causes), rounding)
    here = (
        Message("By these rules it is {hu} 胡, not {said}.", hu=ours.hu, said=said)
        if ours.round
        else Message("By these rules the hand is not 圆, so it has no count.")
    )
    if causes:
        return Settlement(False, here, causes[:_MOST_CAUSES])
    none = Message("No house rule and no single slip that we know gives {said}.", said=said)
    advice = Message("Check the cards, then count group by group together.")
    return Settlement(False, Joined([here, none, advice], "sentences"), [])


class _Dispute(NamedTuple):
    hand: Hand
    said: int
    rules: Rules
    on_discard: str | None
    ours: Score

    def causes(self, ways: _Ways) -> list[Cause]:
        """Those that give the number. Of ways that count every group alike, only the first."""
        found: dict[frozenset[Difference], Cause] = {}
        for kind, tally, text in ways:
            if tally and tally.hu == self.said:
                differing = differences(self.ours.tally, tally) if self.ours.tally else ()
                found.setdefault(
                    frozenset(differing), Cause(kind, text, name_differences(differing))
                )
        return list(found.values())

    def tally(self, rules: Rules) -> Tally | None:
        result = score_under(self.hand, rules, self.on_discard)
        return result.tally if result else None

    def fits(self, rules: Rules) -> bool:
        tally = self.tally(rules)
        return tally is not None and tally.hu == self.said

    def by_rules(self, how_many: int) -> _Ways:
        others = [
            (name, value)
            for name in _SCORING_RULES
            for value in HOUSE_RULES[name].choices
            if value != getattr(self.rules, name)
        ]
        for changes in map(dict, combinations(others, how_many)):
            if len(changes) == how_many and self.fits(self.rules.model_copy(update=changes)):
                yield self._by(changes)

    def by_presets(self) -> _Ways:
        """Each with only those of its rules that the number needs."""
        for preset in filter(self.fits, PRESETS.values()):
            changes = {name: getattr(preset, name) for name in _SCORING_RULES}
            for name in _SCORING_RULES:
                fewer = {other: value for other, value in changes.items() if other != name}
                if self.fits(self.rules.model_copy(update=fewer)):
                    changes = fewer
            if changes:
                yield self._by(changes)

    def _by(self, changes: dict[str, Any]) -> tuple[CauseKind, Tally | None, Message]:
        named = Joined((name_rule(*change) for change in changes.items()), "clauses")
        text = Message("That is the count at a table that plays: {rules}.", rules=named)
        tally = self.tally(self.rules.model_copy(update=changes))
        presets = [
            PRESET_LABELS[name]
            for name, preset in PRESETS.items()
            if tally and (theirs := self.tally(preset)) and not differences(tally, theirs)
        ]
        if presets:
            those = Message("These count it so: {presets}.", presets=Joined(presets))
            text = Joined([text, those], "sentences")
        return "rule", tally, text

    def by_rounding(self) -> Cause | None:
        """Tables that round the 胡 for their points call the rounded number 胡 too."""
        ways = [
            name_rule("points", way)
            for way in _ROUNDINGS
            if points_for(self.ours.hu or 0, self.rules.model_copy(update={"points": way}))
            == self.said
        ]
        if not (self.ours.wins and ways):
            return None
        text = Message(
            "That is {hu} 胡 as points, at a table that rounds them: {rules}.",
            hu=self.ours.hu,
            rules=Joined(ways),
        )
        return Cause("rule", text, [])

    def by_last_card(self) -> _Ways:
        if self.on_discard:
            drawn = Message(
                "That is the count if {card} was drawn. Three alike that a discard completes are "
                "a 对, not a 坎.",
                card=self.on_discard,
            )
            yield "last_card", score(self.hand, self.rules).tally, drawn
        elif self.rules.win_on_discard:
            for card in dict.fromkeys(self.hand.cards):
                thrown = Message(
                    "That is the count if the last card was a discarded {card}. Three alike that "
                    "a discard completes are a 对, not a 坎.",
                    card=card,
                )
                result = score_under(self.hand, self.rules, card)
                yield "last_card", result.tally if result else None, thrown

    def by_slips(self) -> _Ways:
        if not self.ours.tally:
            return
        # The page's own arrangement goes first, of any that count as much.
        tallies = [self.ours.tally, *ranked_tallies(self.hand, self.rules, None, self.on_discard)]
        for miscounts in hu_miscounts(self.hand, tallies, self.rules, habits=False):
            for tally, text in miscounts:
                if tally.hu == self.said:
                    yield "slip", tally, text
                    break
