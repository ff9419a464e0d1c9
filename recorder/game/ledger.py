"""A noted game's account of its cards: can the unknown ones be filled in so that it all adds up?

The account lists what each seat got and gave. A seat gives a known card if it holds one and
otherwise an unknown one, which costs the deck a copy of that face; no other choice could do better.
What is left to choose is the cards of face-down melds, and those behind a pass. The ledger keeps
one choice that fits, and searches for another when an event rules it out. That choice is only a
proof that the record is possible, and is never shown.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from typing import Final, Literal, NamedTuple

from recorder.game.melding import without
from recorder.hands.groups import MELD_SIZES, characters_of, meld_character, set_character
from recorder.hands.restrictions import too_many
from recorder.scoring.hu_table import per_hu_table
from schemas.cards import CHARACTERS, FACES, UNKNOWN, sort_cards
from schemas.errors import IllegalError
from schemas.events import Deal
from schemas.messages import Message
from schemas.rules import Rules

Cards = tuple[str, ...]
#: By an entry's index, the cards that it takes from the hand.
_Choice = Mapping[int, Cards]

#: How many choices one game may try. Bot games need a few hundred, but a file can be written to
#: need any number. Past this, face-down melds get the benefit of the doubt.
_MOST_TRIES: Final = 5_000


class Entry(NamedTuple):
    """What an event did with a seat's cards.

    - `gets`, `gives`: `cards` came into its hand, or left it.
    - `lays`: `cards` left it for a face-up meld of `character`.
    - `holds`: it held one of `options`.
    - `tong`, `fan`: it made the meld `cards`, of which any may be unknown. A 泛's fifth card is
      one of `options`, if there are any.
    - `shows`: `cards` are its hand with each 统 and 泛, and those are `options` if there are any.
    """

    kind: Literal["gets", "gives", "lays", "holds", "tong", "fan", "shows"]
    seat: int
    cards: Cards = ()
    options: tuple[Cards, ...] = ()
    character: str | None = None


class Way(NamedTuple):
    """How a 统 or 泛 could have been made: on which 统, if any, and with which other cards."""

    under: Cards
    added: Cards

    @property
    def cards(self) -> Cards:
        return sort_cards(self.under + self.added)


@per_hu_table
def possible_sets(rules: Rules) -> dict[int, list[Cards]]:
    """By size, every choice of cards that the deck has for a meld."""
    copies = rules.setup.copies
    return {
        size: [
            sort_cards(cards)
            for character in CHARACTERS
            for cards in combinations_with_replacement(
                [face for face in FACES if character in characters_of(face, rules)], size
            )
            if set_character(cards, rules)
            and all(cards.count(card) <= copies[card] for card in cards)
        ]
        for size in set(MELD_SIZES.values())
    }


@dataclass(frozen=True, slots=True)
class Ledger:
    """It never changes, so copies of a state share it."""

    rules: Rules
    #: By face, the copies that neither the deal nor a draw names.
    spare: Mapping[str, int]
    entries: tuple[Entry, ...]
    choice: _Choice
    tries: int = 0

    def with_entries(self, *entries: Entry) -> "Ledger":
        anew = any(entry.kind in ("fan", "shows") for entry in entries)
        return replace(self, entries=self.entries + entries, choice={} if anew else self.choice)

    def with_drawn(self, card: str) -> "Ledger":
        """After an unknown card of the wall turns out to be this one."""
        return replace(self, spare={**self.spare, card: self.spare[card] - 1})

    def allows(self, entry: Entry) -> bool:
        """Whether an entry could come next, leaving the other open choices aside."""
        return any(_Search(self.with_entries(entry), tries=None).ways(len(self.entries), {}))

    def ways(self, meld: Entry) -> list[Way]:
        """How a 统 or 泛 could be made next, leaving the other face-down melds aside."""
        at, search = len(self.entries), _Search(self.with_entries(meld), tries=None)
        found = (
            Way(next((cards for index, cards in way.items() if index != at), ()), way[at])
            for way in search.ways(at, {})
        )
        return list(dict.fromkeys(found))

    def balanced(self) -> "Ledger":
        """The ledger with a choice that fits all its entries. Raises IllegalError if none does."""
        search = _Search(self, self.tries)
        if (card := search.shortage({})) not in (None, UNKNOWN):
            fault = Message(
                "That is one {card} too many: the deck has {copies}.",
                card=card,
                copies=self.rules.setup.copies[str(card)],
            )
            raise IllegalError(too_many(str(card), fault, self.rules))
        if card is None:
            with suppress(_OutOfTriesError):
                if (choice := search.solve()) is not None:
                    return replace(self, choice=choice, tries=search.tries or 0)
            if (search.tries or 0) > _MOST_TRIES:
                return replace(self, choice={}, tries=_MOST_TRIES)
        raise IllegalError(
            Message(
                "No cards that are still unknown would allow both this and the earlier "
                "face-down melds and passes."
            )
        )


def open_ledger(deal: Deal, rules: Rules) -> Ledger:
    dealt = Counter(sum(deal.hands, deal.wall))
    spare = {face: copies - dealt[face] for face, copies in rules.setup.copies.items()}
    hands = tuple(Entry("gets", seat, hand) for seat, hand in enumerate(deal.hands))
    return Ledger(rules, spare, hands, {})


class _OutOfTriesError(Exception):
    pass


class _Search:
    """Depth first over the entries that leave a choice. `tries` is None for no limit."""

    def __init__(self, ledger: Ledger, tries: int | None) -> None:
        self.ledger, self.entries, self.tries = ledger, ledger.entries, tries
        # Each 泛 comes first, since it also chooses the 统 that it grows from.
        self.open = [
            at
            for kind in ("fan", "tong", "holds")
            for at, entry in enumerate(self.entries)
            if entry.kind == kind
        ]
        self.shown = {e.seat: e.options for e in self.entries if e.kind == "shows" and e.options}

    def solve(self) -> _Choice | None:
        kept = self.ledger.choice
        if kept and self._fits(kept) and (found := self._complete(kept)) is not None:
            return found
        # One that has no way even alone would otherwise be tried under every choice of the others.
        alone = (at for at in self.open if not self._may_have_grown(at))
        if any(next(self.ways(at, {}), None) is None for at in alone):
            return None
        return self._complete({})

    def _may_have_grown(self, at: int) -> bool:
        kind, seat = self.entries[at][:2]
        return kind == "tong" and any(e[:2] == ("fan", seat) for e in self.entries[at:])

    def _complete(self, choice: _Choice) -> _Choice | None:
        at = next((at for at in self.open if at not in choice), None)
        if at is None:
            return choice
        found = (self._complete(more) for more in self.ways(at, choice))
        return next((whole for whole in found if whole is not None), None)

    def ways(self, at: int, choice: _Choice) -> Iterator[_Choice]:
        """Each choice that fits, and is this one with cards for one more entry."""
        for more in self._options(at, choice):
            if self.tries is not None:
                self.tries += 1
                if self.tries > _MOST_TRIES:
                    raise _OutOfTriesError
            if self._fits(wider := {**choice, **more}):
                yield wider

    def _options(self, at: int, choice: _Choice) -> Iterator[_Choice]:
        entry = self.entries[at]
        if entry.kind == "holds":
            yield from ({at: cards} for cards in entry.options)
            return
        melds = self.shown.get(entry.seat) or possible_sets(self.ledger.rules)[len(entry.cards)]
        for cards in melds:
            if not _matches(cards, entry.cards):
                continue
            if entry.kind == "tong":
                yield {at: cards}
                continue
            for fifth in entry.options or [(card,) for card in dict.fromkeys(cards)]:
                four = tuple(without(cards, fifth) or ())
                for index, tong in enumerate(self.entries[:at]):
                    free = tong[:2] == ("tong", entry.seat) and index not in choice
                    if free and _matches(four, tong.cards):
                        yield {index: four, at: fifth}

    def _fits(self, choice: _Choice) -> bool:
        melds = [
            (entry.seat, entry.character or meld_character(choice.get(at, entry.cards)))
            for at, entry in enumerate(self.entries)
            if entry.kind == "lays"
            or (entry.kind == "tong" and (at in choice or UNKNOWN not in entry.cards))
        ]
        return len(set(melds)) == len(melds) and self.shortage(choice) is None

    def shortage(self, choice: _Choice) -> str | None:
        """The face of which the deck has too few, or UNKNOWN if a hand has no room for a card."""
        spare, seats = dict(self.ledger.spare), self.ledger.rules.setup.seats
        hands = [dict.fromkeys((*FACES, UNKNOWN), 0) for _ in seats]
        melded: list[Cards] = [() for _ in seats]
        for at, (kind, seat, cards, _, _) in enumerate(self.entries):
            got: Cards = ()
            if kind == "gets":
                got, cards = cards, ()
            elif kind == "shows":
                got = melded[seat]
            elif kind in ("holds", "tong", "fan"):
                cards = choice.get(at) or (_known(cards) if kind == "tong" else ())
                melded[seat] += () if kind == "holds" else cards
            hand = hands[seat]
            for card in got:
                hand[card] += 1
            for card in cards:
                if hand[card]:
                    hand[card] -= 1
                elif hand[UNKNOWN]:
                    hand[UNKNOWN] -= 1
                    spare[card] -= 1
                else:
                    return UNKNOWN
            for card in cards if kind == "holds" else ():
                hand[card] += 1
        return next((face for face, left in spare.items() if left < 0), None)


def _known(cards: Cards) -> Cards:
    return tuple(card for card in cards if card != UNKNOWN)


def _matches(cards: Cards, noted: Cards) -> bool:
    return len(cards) == len(noted) and without(cards, _known(noted)) is not None
