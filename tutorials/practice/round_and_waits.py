"""The "Is it 圆?" and "What is it waiting for?" exercises."""

from collections.abc import Iterable
from random import Random
from typing import Final, NamedTuple

from recorder.hands.groups import Hand
from recorder.hands.notation import format_hand
from recorder.scoring.hu_table import Group
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.piles import PILES
from recorder.scoring.scorer import Score, Tally, best_tally, score
from schemas.cards import WILD, sort_cards
from schemas.lesson_parts import Option
from schemas.lesson_steps import ChoiceStep
from schemas.messages import Joined, Message
from schemas.reading import Json
from schemas.rules import Rules
from tutorials.grading import AnyTask
from tutorials.grading.layout import laid_out
from tutorials.grading.reading import ChoiceTask
from tutorials.grading.task import hand_of
from tutorials.markup import cards_markup
from tutorials.practice.random_hands import cards_outside, related_faces, round_hand
from tutorials.practice.tasks import bilingual, single_step_task

#: The number of melds, by level. More melds leave fewer loose cards to read.
_MELDS: Final = {1: 5, 2: 3, 3: 1}
_OPTIONS: Final = 8
_MOST_WAITS: Final = 6
#: A winning hand with no more 胡 than this to spare often falls short with another last card.
_SPARE_HU: Final = 1
#: By the number of 精: hardly any 圆 hand has fewer 胡 than this.
_FEWEST_HU: Final = {3: 11, 5: 15}


class _Waiting(NamedTuple):
    """A hand that is one card from a win."""

    hand: Hand
    #: Its score with each face that is left in the deck.
    results: dict[str, Score]
    #: The faces that make it 圆, those of them that win, and some that only look useful.
    rounding: list[str]
    waits: list[str]
    others: list[str]


class _UngroupedChoice(ChoiceTask):
    """A choice that shows its hand in deck order, since piles by group would give it away."""

    def shown(self) -> Json:
        hand = hand_of(self.step.hand, self.rules)
        cards = sort_cards(hand.cards)
        height = -(-len(cards) // PILES)
        stacks = (cards[at : at + height] for at in range(0, len(cards), height))
        return super().shown() | laid_out(hand, stacks)


def is_round(rng: Random, level: int, rules: Rules) -> AnyTask:
    hand, spoiled = _round_or_spoiled(rng, level, rules)
    if spoiled:
        tally, spare = count_so_far(hand, rules)
        working = Message(
            "However the cards are put, some are left out. Making {groups} leaves {cards}",
            groups=_pictured(tally.in_hand),
            cards=cards_markup(spare),
        )
    else:
        working = Message(
            "The loose cards make {groups}",
            groups=_pictured(_loose_groups(best_tally(hand, rules))),
        )
    yes = Message("Look again: some cards fit into no group, and only two may be the 口.")
    no = Message("Look again: every card has a place. A 口 may be any two cards of one sentence.")
    step = ChoiceStep(
        id="round",
        kind="choice",
        text=bilingual(Message("Is this hand 圆? Never mind its 胡.")),
        hand=format_hand(hand),
        options=(
            _option(Message("Yes, it is 圆"), None if not spoiled else yes),
            _option(Message("No, it is not"), None if spoiled else no),
        ),
        hints=(
            bilingual(
                Message("Start with the cards that have only one sentence, such as 上 or 孔.")
            ),
        ),
        explanation=bilingual(working),
    )
    task = single_step_task(step, rules)
    return task if level == 1 else _UngroupedChoice(task.lesson, step)


def _round_or_spoiled(rng: Random, level: int, rules: Rules) -> tuple[Hand, bool]:
    """A hand, and whether it was changed until it is not 圆.

    At level 2 it has a 别杠, if the deck has one.
    """
    while True:
        hand = round_hand(rng, rules, _MELDS[level], wilds=level > 1)
        spoiled = rng.random() < 0.5
        while spoiled and score(hand, rules).round:
            hand = hand.remove(rng.choice(hand.cards))
            hand = hand.add(rng.choice(related_faces(hand, rules)))
        if level != 2 or not rules.wilds or WILD in hand.all_cards:
            return hand, spoiled


def waiting_for(rng: Random, level: int, rules: Rules) -> AnyTask:
    """Asks which cards win. At level 3, and only there, some card makes it 圆 with too few 胡."""
    # Stored ids rest on the first draw, so only the later ones may be aimed.
    waiting = _waiting_hand(rng, level, rules)
    while level > 2 and waiting.waits == waiting.rounding:
        waiting = _waiting_hand(rng, level, rules, barely_winning=True)
    hand, results, rounding, waits, others = waiting
    faces = sort_cards(rounding + rng.sample(others, _OPTIONS - len(rounding)))
    lines = (
        Message(
            "- With {card}, {hu} 胡: {groups}\n",
            card=face,
            groups=_how_it_wins(hand, results[face], rules),
            hu=results[face].hu,
        )
        for face in waits
    )
    step = ChoiceStep(
        id="waits",
        kind="choice",
        several=True,
        text=bilingual(
            Message("This hand is one card from a win. Which cards win if you draw them?")
        ),
        hand=format_hand(hand),
        options=tuple(
            _option(
                Joined([cards_markup([face]), face], "sentences"),
                _why_not_a_wait(face, results[face], rules),
            )
            for face in faces
        ),
        hints=(
            bilingual(
                Message("Set whole groups aside. The rest must become a 口, or a group and a 口.")
            ),
            bilingual(Message.plural("Just {n} face wins.", "{n} of these faces win.", len(waits))),
        ),
        explanation=bilingual(Joined(lines, "sentences")),
    )
    return single_step_task(step, rules)


def can_fall_short(rules: Rules) -> bool:
    """Whether a win needs so many 胡 that a hand which is 圆 often lacks them."""
    return rules.min_hu >= _FEWEST_HU[len(rules.setup.jing)]


def _waiting_hand(rng: Random, level: int, rules: Rules, barely_winning: bool = False) -> _Waiting:
    while True:
        hand = round_hand(rng, rules, _MELDS[level], wilds=level > 2, winning=True)
        if barely_winning and (score(hand, rules).hu or 0) > rules.min_hu + _SPARE_HU:
            continue
        hand = hand.remove(rng.choice([card for card in hand.cards if card != WILD]))
        results = {
            face: score(hand.add(face), rules) for face in dict.fromkeys(cards_outside(hand, rules))
        }
        rounding = [face for face, result in results.items() if result.round]
        waits = [face for face in rounding if results[face].wins]
        others = [face for face in related_faces(hand, rules) if face not in rounding]
        fair = len(rounding) <= _MOST_WAITS and (level > 2 or waits == rounding)
        if fair and len(others) + len(rounding) >= _OPTIONS:
            return _Waiting(hand, results, rounding, waits, others)


def _why_not_a_wait(face: str, result: Score, rules: Rules) -> Message | None:
    if not result.round:
        return Message("With {card} the hand is still not 圆.", card=face)
    if result.wins:
        return None
    return Message(
        "{card} would make the hand 圆, but with only {hu} of the {least} 胡 needed.",
        card=face,
        hu=result.hu,
        least=rules.min_hu,
    )


def _option(label: Message, fault: Message | None) -> Option:
    """An option that is right if `fault` is None, and otherwise replies with `fault`."""
    if fault is None:
        return Option(text=bilingual(label), right=True)
    return Option(text=bilingual(label), reply=bilingual(fault))


def _loose_groups(tally: Tally | None) -> list[Group]:
    return list(tally.in_hand) if tally else []


def _new_groups(hand: Hand, result: Score, rules: Rules) -> list[Group]:
    """The groups of the winning hand `result` that are not already complete in `hand`."""
    groups = _loose_groups(result.tally)
    for old in count_so_far(hand, rules).tally.in_hand:
        if same := [group for group in groups if group.characters == old.characters]:
            groups.remove(same[0])
    return groups


def _how_it_wins(hand: Hand, result: Score, rules: Rules) -> Message:
    groups = _pictured(_new_groups(hand, result, rules))
    if not (result.tally and result.tally.regrouping):
        return groups
    melds = Joined(cards_markup(meld.cards) for meld in result.tally.regrouping.laid)
    return Message("{groups}, with {melds} laid by 换统", groups=groups, melds=melds)


def _pictured(groups: Iterable[Group]) -> Message:
    return Joined(cards_markup(group.cards) for group in groups)
