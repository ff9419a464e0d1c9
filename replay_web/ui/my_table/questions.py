"""A plain question for each house rule, with cards to look at and what each answer makes of them.

The figures come from the scorer, under the reader's other rules.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any, Final, NamedTuple

from recorder.hands.groups import Kind, Meld, MeldKind, meld_character
from recorder.hands.notation import parse_cards, parse_hand
from recorder.hands.restrictions import meld_restriction
from recorder.scoring.hu_table import points_for, score_group
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Score, Tally, score
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES, Rules


class Shown(NamedTuple):
    """Some of a picture's cards, typed as a hand is, and what they are."""

    cards: str
    caption: Message | None = None
    #: Whether another player has just thrown it.
    thrown: bool = False

    @property
    def faces(self) -> tuple[str, ...]:
        return parse_cards(self.cards)


class Question(NamedTuple):
    rule: str
    text: Message
    picture: tuple[Shown, ...]
    answers: dict[Any, Message]
    #: What the pictured cards come to under some rules.
    worth: Callable[[Rules], Message]
    #: For a number: the words of the answer that takes any other.
    other: Message | None = None
    #: Whether the answer can make any difference under the other rules.
    matters: Callable[[Rules], bool] = lambda rules: True

    @property
    def cards(self) -> int:
        """How many are in its picture."""
        return sum(len(shown.faces) for shown in self.picture)

    @property
    def bounds(self) -> tuple[int, int]:
        least, most = Rules.model_fields[self.rule].metadata
        return least.ge, most.le


# It counts the same under every rule: one 精 only, and no 乙, 九, 别杠 or meld.
_HAND: Final = (
    "上大人",
    "上大人",
    "可知礼",
    "可知礼",
    "孔孔孔",
    "化化化",
    "五花五花五",
    "四五六",
    "土土",
)
_TWO_JING: Final = ("三三三", "花七十土", "六花七八")
_RED_DUIS: Final = ("上上上", "可可可", "人人人")
# With the first six groups of `_HAND` it wins either way, but the 五 are worth more as the 统.
_TO_REGROUP: Final = ("六六六六", "五五花五花五四")
_BLACK_DUIS: Final = ("孔孔孔", "化化化", "六六六")
_FLOWERS: Final = ("花五花五别杠", "花七别杠别杠")


def _hu(hu: int | None) -> Message:
    return Message("{hu} 胡", hu=hu)


def _group_hu(kind: Kind, faces: tuple[str, ...], rules: Rules) -> int:
    """Before 主精."""
    return score_group(kind, faces, meld_character(faces) * len(faces), None, rules).hu


def _group(kind: Kind, cards: str, rules: Rules) -> Message:
    return _hu(_group_hu(kind, parse_cards(cards), rules))


def _whole_hand(rules: Rules, on_discard: str | None = None) -> Score:
    return score(parse_hand(" ".join(_HAND), rules=rules), rules, on_discard)


def _least(rules: Rules, on_discard: str | None = None) -> Message:
    result = _whole_hand(rules, on_discard)
    if result.wins:
        return Message("{hu} 胡: it wins", hu=result.hu)
    return Message("{hu} 胡: too few", hu=result.hu)


def _on_discard(rules: Rules) -> Message:
    return _least(rules, _HAND[-1][-1]) if rules.win_on_discard else Message("Still waiting")


def _claimed(melds: Iterable[tuple[MeldKind, str]], rules: Rules) -> Message:
    """What these melds come to, of those that the rules let one player make from discards."""
    made: list[Meld] = []
    for kind, cards in melds:
        meld = Meld(kind, parse_cards(cards), claimed=True)
        if not meld_restriction(meld, made, rules):
            made.append(meld)
    if not made:
        return Message("You cannot take it")
    return _hu(sum(_group_hu(meld.kind, meld.cards, rules) for meld in made))


def _regrouped(rules: Rules) -> Message:
    """What the pictured cards add to a winning hand."""
    tong, loose = _TO_REGROUP
    tally = score(parse_hand(" ".join([*_HAND[:6], loose, f"统:{tong}"]), rules=rules), rules).tally
    groups = tally.groups if tally else ()
    return _hu(sum(group.hu for group in groups if group.characters[0] in tong + loose))


def _points(rules: Rules) -> Message:
    hu = max(_whole_hand(rules).hu or 0, rules.min_hu)
    return Message.plural("{hu} 胡: {n} point", "{hu} 胡: {n} points", points_for(hu, rules), hu=hu)


def _so_far(duis: Iterable[str], loose: Iterable[str], rules: Rules) -> Tally:
    """So that the picture can be counted at any table, no limit on 对 applies."""
    unlimited = rules.model_copy(update={"max_dui": DEFAULT_RULES.max_dui})
    text = " ".join([*loose, *(f"对:{cards}" for cards in duis)])
    return count_so_far(parse_hand(text, rules=unlimited), unlimited).tally


def _main_jing(rules: Rules) -> Message:
    tally = _so_far(_TWO_JING[:1], _TWO_JING[1:], rules)
    return Message("{card} doubles: {hu} 胡", card=tally.main_jing, hu=tally.hu)


def _flowers(rules: Rules) -> Message:
    whole_deck = rules.model_copy(update={"wilds": DEFAULT_RULES.wilds})
    return Joined(_group("kan", cards, whole_deck) for cards in _FLOWERS)


def _in_hand(cards: str) -> Shown:
    return Shown(cards, Message("In your hand"))


def _thrown(card: str) -> Shown:
    return Shown(card, Message("Thrown"), thrown=True)


def _has_wilds(rules: Rules) -> bool:
    return rules.wilds > 0


#: What tells most tables apart.
FIRST_QUESTIONS: Final = (
    Question(
        "win_on_discard",
        Message("You need one more card, and somebody throws it. Have you won?"),
        (*map(Shown, _HAND[:-1]), Shown(_HAND[-1][0]), _thrown(_HAND[-1][-1])),
        {False: Message("No, I must draw it myself"), True: Message("Yes (点炮)")},
        _on_discard,
    ),
    Question(
        "jing",
        Message("Are 乙 and 九 worth as much as 三, 五 and 七?"),
        (Shown("九九花九", Message("Three 九 in your hand")),),
        {
            "three": Message("No, only 三, 五 and 七 count high"),
            "five": Message("Yes, all five (五精)"),
        },
        lambda rules: _group("kan", "九九花九", rules),
    ),
    Question(
        "max_dui",
        Message("You have twice taken a discard to make three alike. May you do it again?"),
        (
            *(Shown(cards, Message("Taken")) for cards in _RED_DUIS[:2]),
            _in_hand(_RED_DUIS[2][:2]),
            _thrown(_RED_DUIS[2][2]),
        ),
        {
            DEFAULT_RULES.max_dui: Message("Yes, as often as I like"),
            2: Message("No, twice at most"),
        },
        lambda rules: _claimed((("dui", cards) for cards in _RED_DUIS), rules),
        other=Message("Another limit"),
    ),
    Question(
        "points",
        Message("You win with this hand. What is written down?"),
        tuple(map(Shown, _HAND)),
        {
            "ladder": Message("1 for a win, 1 more for every 5 胡 (爬坡)"),
            "per_hu": Message("As many as its 胡 (一胡一分)"),
            "round_up": Message("Its 胡, rounded up to 5 (逢一就包)"),
            "round_nearest": Message("Its 胡 to the nearest 5, at least 20 (二舍三入)"),
        },
        _points,
    ),
)
RARER_QUESTIONS: Final = (
    Question(
        "min_hu",
        Message("How many 胡 does a hand need to win?"),
        tuple(map(Shown, _HAND)),
        {DEFAULT_RULES.min_hu: _hu(DEFAULT_RULES.min_hu)},
        _least,
        other=Message("Another number"),
    ),
    Question(
        "main_jing",
        Message("You have three plain 三 and two flowered 七. Which of them counts double?"),
        (Shown(_TWO_JING[0], Message("Taken")), *map(_in_hand, _TWO_JING[1:])),
        {
            "most_held": Message("The one that I have most of"),
            "best_score": Message("Whichever gives more 胡"),
        },
        _main_jing,
    ),
    Question(
        "zhao_table",
        Message("You hold three alike and take the fourth from a discard. What is it worth?"),
        (_in_hand("上上上"), _thrown("上")),
        {
            "twice_dui": Message("Less than four that I drew myself"),
            "as_tong": Message("The same as four that I drew myself"),
        },
        lambda rules: _group("zhao", "上上上上", rules),
    ),
    Question(
        "fan_on_discard",
        Message("You have laid down four alike, and the fifth is thrown. May you take it?"),
        (Shown("可可可可", Message("Laid face down")), _thrown("可")),
        {False: Message("No, I must draw it myself"), True: Message("Yes, I may take it")},
        lambda rules: (
            _group("fan", "可" * 5, rules)
            if rules.fan_on_discard
            else _group("tong", "可" * 4, rules)
        ),
    ),
    Question(
        "wilds",
        Message("How many wild cards (别杠) are in your deck?"),
        (Shown("别杠别杠"),),
        {2: Message("Two 别杠"), 1: Message("One 别杠"), 0: Message("No 别杠")},
        lambda rules: Message("{n} cards in all", n=len(rules.setup.deck)),
    ),
    Question(
        "wild_table",
        Message("What are these two groups worth, before any doubling?"),
        tuple(map(_in_hand, _FLOWERS)),
        {
            "standard": Message("Each flower or 别杠 adds one"),
            "high": Message("Three or four of them add more"),
            "highest": Message("More, and most of all with two 别杠"),
        },
        _flowers,
        matters=_has_wilds,
    ),
    Question(
        "hidden_wild",
        Message("May a 别杠 be thrown, or laid face up with a discard that you take?"),
        (_in_hand("三别杠"), _thrown("三")),
        {False: Message("Yes, like any card"), True: Message("No, it is never shown (别字不下地)")},
        lambda rules: _claimed([("dui", "三三别杠")], rules),
        matters=_has_wilds,
    ),
    Question(
        "black_dui_bonus",
        Message("You have taken three discards, each to make three black cards. Any 胡 for that?"),
        tuple(Shown(cards, Message("Taken")) for cards in _BLACK_DUIS),
        {True: Message("Yes, for the three together"), False: Message("No, none")},
        lambda rules: _hu(_so_far(_BLACK_DUIS, (), rules).hu),
    ),
    Question(
        "regroup_tong",
        Message("At the win, may you take back four face-down cards and lay another four?"),
        (Shown(_TO_REGROUP[0], Message("Laid face down")), _in_hand(_TO_REGROUP[1])),
        {False: Message("No, they stay as they lie"), True: Message("Yes (换统)")},
        _regrouped,
    ),
)
QUESTIONS: Final = (*FIRST_QUESTIONS, *RARER_QUESTIONS)


@lru_cache(maxsize=256)
def example_counts(rules: Rules) -> dict[str, Message]:
    """By "rule=answer", what a question's cards come to if only that answer is changed."""
    return dict(_counts(rules))


def _counts(rules: Rules) -> Iterator[tuple[str, Message]]:
    for question in QUESTIONS:
        for value in question.answers:
            changed = rules.model_copy(update={question.rule: value})
            yield f"{question.rule}={str(value).lower()}", question.worth(changed)
        if getattr(rules, question.rule) not in question.answers:
            yield f"{question.rule}=other", question.worth(rules)


def moot_questions(rules: Rules) -> list[str]:
    """The rules whose answer makes no difference under the others."""
    return [question.rule for question in QUESTIONS if not question.matters(rules)]
