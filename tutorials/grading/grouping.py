"""The steps about groups: pick the cards of one group, and arrange a hand into groups."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, product
from typing import Final, NamedTuple

from pydantic import TypeAdapter

from recorder.hands.groups import CAP, FULL_SIZE, KIND_NAMES, SENTENCES, Hand, Kind
from recorder.scoring.decomposition import Shape
from recorder.scoring.hu_table import Group, main_jing_choices
from recorder.scoring.scorer import Tally, jing_held, within_cap
from recorder.wording.score_text import name_group
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.errors import IllegalError
from schemas.lesson_steps import ArrangeStep, Cards, PickGroupStep, Piles
from schemas.messages import Joined, Message
from schemas.rules import Rules
from tutorials.grading.arrangements import (
    all_tallies,
    annotated,
    groups_of,
    loose_stacks,
    recounted,
)
from tutorials.grading.contents import ArrangeContent, PickGroupContent
from tutorials.grading.layout import laid_out
from tutorials.grading.task import RIGHT, Task, Verdict, Worked, hand_of
from tutorials.markup import cards_markup

Stack = tuple[str, ...]
Stacks = tuple[Stack, ...]

_SIZES: Final = {"ju": 3, "kan": 3, "kou": 2}
_MEANINGS: Final = {
    "ju": Message("A 句 is one of the 14 sentences, such as [[上大人]] or [[二三四]]."),
    "kan": Message("A 坎 is three of one character. Plain and flowered cards count as the same."),
    "kou": Message("A 口 is a pair, or two different characters of one sentence."),
}


class _Swap(NamedTuple):
    """Putting `wanted` in the place of `stray` makes `group`."""

    stray: str
    wanted: str
    group: Group


def _find_swap(cards: Stack, held: Sequence[str], kind: Kind, rules: Rules) -> _Swap | None:
    """A way to make a group of this kind by changing one of the cards for another that is held."""
    for wanted in sort_cards(Counter(held) - Counter(cards)):
        for at, stray in enumerate(cards):
            for group in groups_of((*cards[:at], wanted, *cards[at + 1 :]), rules):
                if group.kind == kind:
                    return _Swap(stray, wanted, group)
    return None


def _why_no_group(cards: Stack, held: Sequence[str], rules: Rules) -> Message:
    """What is wrong with cards that are no 句, 坎 or 口. It asks for no card that is not held."""
    shown = cards_markup(cards)
    if len(cards) not in (2, 3):
        return Message("{cards}: a group has three cards, and a 口 has two.", cards=shown)
    if WILD in cards:
        return Message(
            "{cards}: 别杠 stands only for one of {jing}, and none fits.",
            cards=shown,
            jing=Joined(rules.setup.jing),
        )
    characters = {CHARACTER[card] for card in cards}
    if len(cards) == 2:
        return Message("{cards} are not a pair, and no sentence has them both.", cards=shown)
    if len(characters) == 2:
        return Message(
            "{cards}: two are alike and one is not. A group is all alike or a sentence.",
            cards=shown,
        )
    if swap := _find_swap(cards, held, "ju", rules):
        return Message(
            "{cards} is no sentence. {sentence} needs {lacking}, and you took {stray}.",
            cards=shown,
            sentence=cards_markup(swap.group.cards),
            lacking=swap.wanted,
            stray=swap.stray,
        )
    for sentence in SENTENCES:
        if len(lacking := set(sentence) - characters) == 1:
            return Message(
                "{cards} is no sentence. [[{sentence}]] would need {lacking}, and there is none "
                "here. Look for another.",
                cards=shown,
                sentence=sentence,
                lacking=lacking.pop(),
            )
    return Message("{cards}: no two of these are in the same sentence.", cards=shown)


class PickGroupTask(Task[PickGroupStep, Stack]):
    reader = TypeAdapter(Cards)

    @cached_property
    def hand(self) -> Hand:
        return hand_of(self.step.hand, self.rules)

    def question(self) -> Message:
        return Message("Tap cards that make a {kind}.", kind=KIND_NAMES[self.step.group])

    def shown(self) -> PickGroupContent:
        self.worked()  # Raises if the step has no answer.
        return {
            "cards": self.hand.cards,
            "size": _SIZES[self.step.group],
            **laid_out(self.hand, ()),
        }

    def usual_hints(self) -> list[Message]:
        first = Message("Begin with {cards}.", cards=cards_markup(self.worked().answer[:1]))
        return [_MEANINGS[self.step.group], first]

    def impossible(self, answer: Stack) -> Message | None:
        if lacking := Counter(answer) - Counter(self.hand.cards):
            return Message("The hand does not hold {cards}.", cards=Joined(lacking.elements()))
        return None if answer else Message("No card is picked.")

    def matches(self, answer: Stack, written: Stack) -> bool:
        return sorted(answer) == sorted(written)

    def _wanted(self, cards: Stack) -> Group | None:
        groups = groups_of(cards, self.rules)
        return next((group for group in groups if group.kind == self.step.group), None)

    def judge(self, answer: Stack) -> Verdict:
        if fault := self.impossible(answer):
            raise IllegalError(fault)
        kind = self.step.group
        if self._wanted(answer):
            return Verdict(True, RIGHT)
        swap = _find_swap(answer, self.hand.cards, kind, self.rules)
        return Verdict(False, self._why_wrong(answer), stray=swap.stray if swap else None)

    def _why_wrong(self, answer: Stack) -> Message:
        kind = self.step.group
        if others := groups_of(answer, self.rules):
            reply = Message(
                "That is a {found}, not a {kind}.",
                found=KIND_NAMES[others[0].kind],
                kind=KIND_NAMES[kind],
            )
        elif len(answer) != _SIZES[kind]:
            reply = Message(
                "A {kind} has {size} cards, and you picked {n}.",
                kind=KIND_NAMES[kind],
                size=_SIZES[kind],
                n=len(answer),
            )
        elif kind == "kan":
            reply = Message("{cards} are not all one character.", cards=cards_markup(answer))
        else:
            return _why_no_group(answer, self.hand.cards, self.rules)
        return Joined([reply, _MEANINGS[kind]], "sentences")

    def answers(self) -> list[Stack]:
        picks = dict.fromkeys(combinations(sort_cards(self.hand.cards), _SIZES[self.step.group]))
        return [group.cards for group in map(self._wanted, picks) if group]

    @cached_property
    def _right(self) -> list[Stack]:
        return self.answers() or list(self.step.accept)

    def worked(self) -> Worked:
        kind = KIND_NAMES[self.step.group]
        if not self._right:
            raise IllegalError(Message("These cards hold no {kind}.", kind=kind))
        found = " ".join(map(cards_markup, self._right[:6]))
        text = Message.plural(
            "A {kind} here: {cards}",
            "Any of these is a {kind}: {cards}",
            len(self._right),
            kind=kind,
            cards=found,
        )
        return Worked(self._right[0], text)


class ArrangeTask(Task[ArrangeStep, Stacks]):
    reader = TypeAdapter(Piles)

    @cached_property
    def hand(self) -> Hand:
        """The learner moves only loose cards, so under 换统 the melds come as they count most."""
        return self.tallies[0].hand

    @cached_property
    def tallies(self) -> list[Tally]:
        typed = hand_of(self.step.hand, self.rules)
        if not typed.cards:
            raise IllegalError(Message("This step needs some cards."))
        found = all_tallies(typed, self.rules)
        return [tally for tally in found if tally.melds == found[0].melds]

    def question(self) -> Message:
        if self.step.best:
            return Message("Put every card into a group, so that they count the most 胡.")
        return Message("Put every card into a group.")

    def shown(self) -> ArrangeContent:
        self.worked()  # Raises if the step has no answer.
        return {
            "cards": sort_cards(self.hand.cards),
            "laid_again": self.tallies[0].regrouping is not None,
            **laid_out(self.hand, ()),
        }

    def usual_hints(self) -> list[Message]:
        groups = loose_stacks(self.tallies[0])
        return [
            Message("Begin with the cards that fit only one sentence, and leave the numbers."),
            Message("Keep {cards} together.", cards=cards_markup(groups[0])),
        ]

    def impossible(self, answer: Stacks) -> Message | None:
        given, held = Counter(chain(*answer)), Counter(self.hand.cards)
        if extra := given - held:
            return Message("The hand does not hold {cards}.", cards=Joined(extra.elements()))
        return None

    def matches(self, answer: Stacks, written: Stacks) -> bool:
        return sorted(map(sorted, filter(None, answer))) == sorted(
            map(sorted, filter(None, written))
        )

    def judge(self, answer: Stacks) -> Verdict:
        if fault := self.impossible(answer):
            raise IllegalError(fault)
        stacks = [stack for stack in answer if stack]
        if reply := self._grouping_fault(stacks):
            return Verdict(False, reply)
        best = self.tallies[0]
        own = max(self._tallies_of(stacks), key=lambda tally: tally.hu, default=None)
        if own is None:
            return Verdict(
                False,
                Message(
                    "Melds, 坎 and a pair hold at most {cap} of a character, 别杠 included.",
                    cap=CAP,
                ),
            )
        if own.hu == best.hu or not self.step.best:
            return Verdict(True, RIGHT)
        made = {(group.kind, group.characters) for group in own.groups}
        missed = [group for group in best.groups if (group.kind, group.characters) not in made]
        reply = Message(
            "Every group is sound, but that counts {hu} 胡 and the best counts {best}. "
            "Look again at the {group}.",
            hu=own.hu,
            best=best.hu,
            group=name_group(max(missed or best.groups, key=lambda group: group.hu)),
        )
        return Verdict(False, reply)

    def _grouping_fault(self, stacks: list[Stack]) -> Message | None:
        for stack in stacks:
            if not groups_of(stack, self.rules):
                return _why_no_group(stack, self.hand.cards, self.rules)
        if left := Counter(self.hand.cards) - Counter(chain(*stacks)):
            return Message(
                "Still in no group: {cards}", cards=cards_markup(sort_cards(left.elements()))
            )
        if (kous := sum(len(stack) == 2 for stack in stacks)) > 1:
            return Message("That makes {n} 口, and a hand has room for only one.", n=kous)
        return None

    def _tallies_of(self, stacks: list[Stack]) -> Iterator[Tally]:
        """The learner's own piles, counted for each reading of a 别杠 and each possible 主精."""
        hand, rules, best = self.hand, self.rules, self.tallies[0]
        melds = best.on_table
        for groups in product(*(groups_of(stack, rules) for stack in stacks)):
            if not within_cap([Shape(group.kind, group.characters) for group in groups], hand):
                continue
            read = Hand(tuple(face for group in groups for face in group.faces), hand.melds)
            whole = hand.size == FULL_SIZE
            for main in main_jing_choices(jing_held(read, (), rules), rules) if whole else [None]:
                yield recounted(best._replace(groups=(*groups, *melds)), main, rules)

    def answers(self) -> list[Stacks]:
        least = self.tallies[0].hu if self.step.best else 0
        right = (loose_stacks(tally) for tally in self.tallies if tally.hu >= least)
        return list(dict.fromkeys(right))

    def worked(self) -> Worked:
        best = self.tallies[0]
        stacks = loose_stacks(best)
        if not self.step.best:
            return Worked(
                stacks, Message("One way: {cards}", cards=" ".join(map(cards_markup, stacks)))
            )
        text = Message("The best arrangement counts {hu} 胡.", hu=best.hu)
        return Worked(stacks, text, annotated(self.hand, best, self.rules))
