"""What an unfinished hand is worth so far: its melds and its best set of complete groups."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

from recorder.hands.groups import CAP, RED_SENTENCES, Hand
from recorder.scoring.decomposition import GROUPS_FROM, GUARDS, ORDER, SHIFT, Shape, pack
from recorder.scoring.hu_table import loose_hu_counter, main_jing_choices, main_jing_extra, plain_hu
from recorder.scoring.scorer import Tally, jing_held, tally_shapes, wild_choices
from schemas.cards import CHARACTER, CHARACTERS, WILD, sort_cards
from schemas.rules import Rules

# A value is this much for each 胡 and 1 for each group: of equal 胡, more groups are nearer to 圆.
_PER_HU = 16


class PartialCount(NamedTuple):
    """The groups that a hand already has, and the loose cards that are in none of them."""

    tally: Tally
    spare: tuple[str, ...]


def count_so_far(hand: Hand, rules: Rules) -> PartialCount:
    """A hand of any size. Cards outside a complete group, a 口 too, count for nothing yet."""
    return _count_so_far(Hand(sort_cards(hand.cards), hand.melds), rules)


@lru_cache(maxsize=4096)
def _count_so_far(hand: Hand, rules: Rules) -> PartialCount:
    candidates = (
        tally_shapes(hand, _best_shapes(hand, wilds_as, main, rules), wilds_as, held, rules)
        for wilds_as in wild_choices(hand.cards.count(WILD), rules)
        for held in [jing_held(hand, wilds_as, rules)]
        for main in main_jing_choices(held, rules)
    )
    best = max(candidates, key=lambda tally: (tally.hu, len(tally.groups)))
    spare = Counter(hand.all_cards) - Counter(c for group in best.groups for c in group.cards)
    return PartialCount(best, sort_cards(spare.elements()))


def _best_shapes(
    hand: Hand, wilds_as: tuple[str, ...], main: str | None, rules: Rules
) -> list[Shape]:
    """The complete groups with the most 胡, by dynamic programming over the characters in ORDER."""
    loose_hu = loose_hu_counter(rules)
    sentence_hu = {sentence: plain_hu("ju", sentence, rules) for sentence in RED_SENTENCES}
    faces = [card for card in hand.cards if card != WILD] + [f"花{c}" for c in wilds_as]
    held = Counter(CHARACTER[face] for face in faces)
    flowers = Counter(CHARACTER[face] for face in faces if face not in CHARACTERS)
    melded = {meld.character: len(meld.cards) for meld in hand.melds}

    def character_hu(character: str, used: int, kan: bool) -> int:
        """What the used cards of a character bring, its flowers being used first."""
        hu = loose_hu(character, used, min(flowers[character], used), kan)
        return hu + main_jing_extra(hu) if character == main else hu

    @cache
    def search(place: int, left: int, first: int, kan: bool) -> tuple[int, tuple[Shape, ...]]:
        """The best value and groups for the packed cards `left`, from character `place` on.

        Groups before `first` in GROUPS_FROM[place] are skipped, so that no set is tried twice.
        `kan` says that this character already has a 坎.
        """
        if place == len(ORDER):
            return 0, ()
        character = ORDER[place]
        unused = left >> SHIFT[character] & 15
        value, shapes = search(place + 1, left - (unused << SHIFT[character]), 0, False)
        best = value + _PER_HU * character_hu(character, held[character] - unused, kan), shapes
        for choice, (packed, shape) in enumerate(GROUPS_FROM[place]):
            if choice < first or ((left | GUARDS) - packed) & GUARDS != GUARDS:
                continue
            is_kan = shape.kind == "kan"
            if is_kan and melded.get(character, 0) + 3 * (1 + kan) > CAP:
                continue
            value, shapes = search(place, left - packed, choice, kan or is_kan)
            value += 1 + _PER_HU * sentence_hu.get(shape.characters, 0)
            if value > best[0]:
                best = value, (shape, *shapes)
        return best

    found = search(0, pack("".join(held.elements())), 0, False)[1]
    return sorted(found, key=lambda shape: shape.kind != "kan")
