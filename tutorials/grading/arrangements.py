"""The arrangements of a whole hand or of part of one, and the groups that some cards can be."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final

from recorder.hands.groups import FULL_SIZE, SENTENCE_KOUS, SENTENCES, Hand
from recorder.scoring.decomposition import CODE, Shape, splits
from recorder.scoring.hu_table import Group, main_jing_choices, points_for, score_group
from recorder.scoring.scorer import Score, Tally, jing_held, tally_shapes, within_cap
from recorder.wording.score_text import ExplainedScore, annotate, explain_result
from schemas.cards import CHARACTER, JING, WILD
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.rules import Rules

_SHAPES: Final = {
    "".join(sorted(shape.characters)): shape
    for shape in (
        *(Shape("ju", sentence) for sentence in SENTENCES),
        *(Shape("kou", kou) for kou in SENTENCE_KOUS),
    )
}
# `splits` wants exactly one 口, so cards without one are lent this and it is taken out again.
_LENT: Final = Shape("kou", "上上")


def readings(cards: Sequence[str]) -> Iterator[str]:
    """The characters of some cards, in their order, for each thing that a 别杠 can stand for."""
    return map("".join, product(*(JING if card == WILD else CHARACTER[card] for card in cards)))


def shape_of(characters: str) -> Shape | None:
    """The 句, 坎 or 口 that these characters make, in any order."""
    if len(characters) in (2, 3) and len(set(characters)) == 1:
        return Shape("kan" if len(characters) == 3 else "kou", characters)
    return _SHAPES.get("".join(sorted(characters)))


def groups_of(cards: Sequence[str], rules: Rules) -> list[Group]:
    """Each group that the cards can be, counted without 主精."""
    groups = []
    for characters in readings(cards) if len(cards) in (2, 3) else ():
        if shape := shape_of(characters):
            pairs = sorted(
                zip(cards, characters, strict=True), key=lambda p: shape.characters.index(p[1])
            )
            ordered = tuple(card for card, _ in pairs)
            groups.append(score_group(shape.kind, ordered, shape.characters, None, rules))
    return groups


def recounted(tally: Tally, main_jing: str | None, rules: Rules) -> Tally:
    """The same groups under another 主精."""
    groups = tuple(
        score_group(group.kind, group.cards, group.characters, main_jing, rules)
        for group in tally.groups
    )
    hu = sum(group.hu for group in groups) + tally.bonus
    return tally._replace(hu=hu, main_jing=main_jing, groups=groups)


def all_tallies(
    hand: Hand, rules: Rules, main_jing: str | None = None, on_discard: str | None = None
) -> list[Tally]:
    """Every arrangement, richest first. Only part of a hand takes its 主精 from `main_jing`."""
    if on_discard is not None and on_discard not in hand.cards:
        raise IllegalError(
            Message("The discard, {card}, is not among the hand's loose cards.", card=on_discard)
        )
    whole = hand.size == FULL_SIZE
    ranked = sorted(
        (
            recounted(tally, main, rules)
            for tally in arrangements(hand, rules, on_discard)
            for main in (main_jing_choices(tally.jing_held, rules) if whole else [main_jing])
        ),
        key=lambda tally: -tally.hu,
    )
    if not ranked and whole:
        raise IllegalError(explain_result(Score(None, 0), rules))
    if not ranked:
        raise IllegalError(Message("These cards do not make whole groups and at most one 口."))
    return ranked


def arrangements(hand: Hand, rules: Rules, on_discard: str | None = None) -> Iterator[Tally]:
    """Each way to put all the loose cards into groups and at most one 口."""
    plain = "".join(CHARACTER[card] for card in hand.cards if card != WILD)
    lent = len(hand.cards) % 3 == 0
    for wilds_as in product(JING, repeat=hand.cards.count(WILD)):
        characters = plain + "".join(wilds_as) + _LENT.characters * lent
        for split in splits(sum(CODE[character] for character in characters)):
            shapes = [shape for shape in split if not (lent and shape == _LENT)]
            if len(shapes) == len(split) - lent and within_cap(shapes, hand):
                held = jing_held(hand, wilds_as)
                yield tally_shapes(hand, shapes, wilds_as, held, rules, on_discard)


def best_tally(hand: Hand, rules: Rules) -> Tally:
    return all_tallies(hand, rules)[0]


def loose_stacks(hand: Hand, tally: Tally) -> tuple[tuple[str, ...], ...]:
    """The cards of each group that is not a meld."""
    return tuple(group.cards for group in tally.loose_groups(hand.melds))


def annotated(hand: Hand, tally: Tally, rules: Rules) -> ExplainedScore:
    """A count with its words. Part of a hand has no points, and only the 主精 that it is given."""
    if hand.size == FULL_SIZE:
        return annotate(tally, rules, Score(tally, points_for(tally.hu, rules)))
    given = tally.main_jing and Message("Here {jing} is 主精.", jing=tally.main_jing)
    return annotate(tally, rules) | {"main_jing_text": given or ""}
