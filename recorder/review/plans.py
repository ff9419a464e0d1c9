"""A plan: the winning hand that a move heads for, in groups, with the cards that it still needs."""

from collections import Counter
from typing import Literal, NamedTuple, Self

from recorder.hands.groups import Kind
from recorder.scoring.hu_table import score_group
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.events import Action
from schemas.rules import Rules

#: Whose move a plan follows: the player's, the coach's, or another that is shown beside it.
Role = Literal["played", "coach", "other"]
#: What a plan has over the other, where one is the quicker and one the richer.
Merit = Literal["quicker", "nearer", "richer"]


class PlanGroup(NamedTuple):
    kind: Kind
    cards: tuple[str, ...]
    #: What each card counts as.
    characters: str
    #: Those of `cards` that are still to come.
    missing: tuple[str, ...]
    hu: int
    melded: bool
    #: Whether the plan beside it has no such group.
    differs: bool = False

    @property
    def identity(self) -> tuple[object, ...]:
        """What two plans must agree on to share this group. Its 胡 depend on the 主精."""
        return self.kind, self.cards, self.missing, self.melded

    @property
    def held(self) -> list[tuple[str, str]]:
        """The cards that are not missing, each with what it counts as."""
        pairs = list(zip(self.cards, self.characters, strict=True))
        for card in self.missing:
            pairs.remove(next(pair for pair in reversed(pairs) if pair[0] == card))
        return pairs

    @property
    def held_characters(self) -> str:
        return "".join(character for _, character in self.held)

    @property
    def summary(self) -> list[str]:
        """As a fact stores it: the held cards, and what a 别杠 stands for if that is unclear."""
        held = self.held
        wilds = (character for card, character in held if card == WILD)
        is_plain = self.kind not in ("ju", "kou") and not self.missing
        return ["".join(card for card, _ in held), "" if is_plain else "".join(wilds)]

    def holds(self, card: str) -> bool:
        """Whether one of its held cards is of this card's character, or like it a 别杠."""
        return any(CHARACTER[own] == CHARACTER[card] for own, _ in self.held)


class Plan(NamedTuple):
    """`groups` is empty, and `hu` None, if the move leaves no way to win."""

    action: Action
    #: The discard that follows a 对, or that passes up a quick win a turn later.
    then_throws: str | None
    groups: tuple[PlanGroup, ...]
    #: The cards held that it has no use for.
    spare: tuple[str, ...]
    hu: int | None
    main_jing: str | None
    #: The move's own figures, over all its ways to win. The plan may be a card beyond `distance`.
    distance: int | None
    chance: float
    risk: float
    role: Role = "coach"
    merit: Merit | None = None
    #: Whether one of its melds is a 统 or 泛 that the move leaves for a later turn.
    puts_off: bool = False
    #: Whether it lays the face-down melds again, as 换统 allows.
    regroups: bool = False
    #: Whether the move's 统 or 招 is at once made a 泛.
    then_melds: bool = False

    @property
    def missing(self) -> list[str]:
        return [card for group in self.groups for card in group.missing]

    @property
    def wild_set(self) -> PlanGroup | None:
        """The richest complete 坎 or 统 in the hand that has a 别杠."""
        sets = (g for g in self.groups if g.kind in ("kan", "tong") and not g.melded)
        found = (g for g in sets if WILD in g.cards and not g.missing)
        return max(found, key=lambda group: group.hu, default=None)

    def lost_by_dui(self, kan: PlanGroup, rules: Rules) -> int:
        """The 胡 by which a 对 would fall short of one of its 坎."""
        return kan.hu - score_group("dui", kan.cards, kan.characters, self.main_jing, rules).hu

    def beside(self, other: "Plan") -> Self:
        """With the groups that the other plan lacks marked, and put first."""
        theirs = Counter(group.identity for group in other.groups)
        marked = []
        for group in self.groups:
            theirs[group.identity] -= 1
            marked.append(group._replace(differs=bool(other.groups) and theirs[group.identity] < 0))
        return self._replace(groups=tuple(sorted(marked, key=lambda group: not group.differs)))

    def unmarked(self) -> Self:
        """With nothing left that tells of the plan beside it."""
        groups = (group._replace(differs=False) for group in self.groups)
        plan = self._replace(groups=tuple(sorted(groups, key=unfinished_first)), merit=None)
        if self.action.type == "discard" and self.then_throws:
            # The discard that follows is the coach's own.
            spare = sort_cards((*self.spare, self.then_throws))
            return plan._replace(then_throws=None, spare=spare)
        return plan


def unfinished_first(group: PlanGroup) -> tuple[bool, bool, bool, str]:
    return not group.missing, group.melded, group.kind == "kou", group.characters
