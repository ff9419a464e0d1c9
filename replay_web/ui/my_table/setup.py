"""How a table plays: its rules, how many sit at it, and who deals and pays."""

from typing import Any, Final, Self

from pydantic import Field, model_validator

from recorder.game.match import MOST_PEOPLE, people_allowed
from recorder.wording.house_rules import describe_rules
from recorder.wording.match_options import describe_match
from replay_web.platform.http.models import ChosenRules
from schemas.errors import IllegalError
from schemas.match import MatchOptions
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules

#: For each number of people that can hold a match, the seats of its rules.
PEOPLE: Final = {people: seats for seats in (2, 3) for people in people_allowed(Rules(seats=seats))}


def _check_people(people: int, rules: Rules) -> None:
    if people not in people_allowed(rules):
        raise IllegalError(
            Message(
                "{people} people cannot play by rules for {seats} seats.",
                people=people,
                seats=rules.seats,
            )
        )


class TableSetup(MatchOptions):
    """How a table plays."""

    rules: ChosenRules = DEFAULT_RULES
    people: int | None = Field(None, ge=2, le=MOST_PEOPLE)
    """As many as the rules have seats, if not given. Of four, one rests in each game."""

    @model_validator(mode="after")
    def _has_a_seat_for_each(self) -> Self:
        _check_people(self.size, self.rules)
        return self

    @property
    def size(self) -> int:
        return self.people or self.rules.seats

    @property
    def options(self) -> MatchOptions:
        return MatchOptions(**{name: getattr(self, name) for name in MatchOptions.model_fields})

    @property
    def stored(self) -> dict[str, Any]:
        """As JSON. Two tables that play alike have the same."""
        return self.model_dump(mode="json") | {"people": self.size}

    @property
    def rules_text(self) -> Message:
        return describe_rules(self.rules)

    @property
    def match_text(self) -> Message:
        text = describe_match(self.options, self.rules.win_on_discard)
        if self.size == self.rules.seats:
            return text
        return Message("Four people, one resting. {ways}", ways=text)

    def with_rules(self, rules: Rules) -> "TableSetup":
        """The same table under other rules, with as many people as before if they allow it."""
        people = self.size if self.size in people_allowed(rules) else None
        return self.model_copy(update={"rules": rules, "people": people})
