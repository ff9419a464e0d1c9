"""What the routes of "my table" take and give."""

from typing import Self

from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, StatedRules, Text
from replay_web.ui.my_table.setup import TableSetup
from replay_web.ui.my_table.store import Origin
from schemas.match import Dealing, DiscarderPays
from schemas.rules import DEFAULT_RULES


class StatedTable(Answer):
    """How a table plays."""

    rules: StatedRules
    people: int
    dealing: Dealing
    losers_pay: bool
    extra: int
    discarder_pays: DiscarderPays

    @classmethod
    def of(cls, setup: TableSetup, **more: object) -> Self:
        facts = {"rules": setup.rules, "people": setup.size, **setup.options.model_dump()}
        return cls.model_validate(facts | more)


class TableState(StatedTable):
    """The table that the visitor's pages start from."""

    origin: Origin
    """Whether the visitor saved it, their class gave it, or neither has happened."""
    title: Internal[Text]


class SomeRules(Body):
    rules: ChosenRules = DEFAULT_RULES


class RulesToAsk(SomeRules):
    seats: bool = True
    """Whether to ask how many play."""


class RulesSummary(Answer):
    text: Text
    query: str
    """For a link that has these rules."""


class CountedExamples(RulesSummary):
    counts: dict[str, Text]
    """By "rule=answer", what that question's cards come to."""
    moot: list[str]
    """The rules whose answer makes no difference."""


class RuleQuestions(Answer):
    html: str


class RulesFieldsData(Answer):
    """What the `rules_fields` macro tells its script."""

    defaults: StatedRules
    shown: StatedRules
    shown_title: str | None
    summary: RulesSummary
    mine: StatedRules
    title: Text
    """Of the visitor's table."""
