"""The network's features for the risk that a discard is a 点炮, from what the seat can see."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from recorder.game.view import View
from recorder.hands.groups import SENTENCES, characters_of
from recorder.hands.unseen_cards import unseen
from schemas.cards import CHARACTER, FACES

#: By character, the other two of each of its sentences.
_PARTNERS: Final = {
    character: [s.replace(character, "") for s in SENTENCES if character in s]
    for character in CHARACTER.values()
}


def danger_rows(view: View, cards: Sequence[str]) -> list[list[float]]:
    """One row of features for each card that might be discarded."""
    left: Counter[str] = Counter()
    for face, n in unseen(view.hand, view.seen, view.rules).items():
        left[CHARACTER[face]] += n
    thrown = [[CHARACTER[card] for card in pile] for pile in view.discards]
    others = [seat for seat in view.rules.setup.seats if seat != view.seat]
    melds = [len(view.melds[seat]) for seat in others]
    table = [view.wall_count / 12 - 2, sum(melds) / 2 - 1, max(melds) / 2]
    table.append(min(view.rules.min_hu - 17, 16) / 8)
    rows = []
    for card in cards:
        character = CHARACTER[card]
        partners = [pair for c in characters_of(card, view.rules) for pair in _PARTNERS[c]]
        rows.append(
            [
                *table,
                *(left[character] / 2, left[character] == 0),
                sum(left[pair[0]] * left[pair[1]] for pair in partners) ** 0.5 / 4,
                sum(character in thrown[seat] for seat in others),
                *(any(character in pile[-n:] for pile in thrown) for n in (1, 2)),
                *(card == face for face in FACES),
            ]
        )
    return rows
