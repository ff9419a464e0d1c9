"""The visitor's table, and the words and questions with which pages choose rules."""

from urllib.parse import urlencode

from flask import Blueprint, get_template_attribute

from recorder.wording.house_rules import describe_rules
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.ui.my_table import questions, store
from replay_web.ui.my_table.api_models import (
    CountedExamples,
    RuleQuestions,
    RulesFieldsData,
    RulesSummary,
    RulesToAsk,
    SomeRules,
    TableState,
)
from replay_web.ui.my_table.links import rules_query, table_query
from replay_web.ui.my_table.setup import TableSetup
from schemas.rules import DEFAULT_RULES, Rules

blueprint = Blueprint("table_setup", __name__)
blueprint.add_app_template_global(lambda: questions, "questionnaire")
blueprint.add_app_template_global(table_query)


@blueprint.get("/api/v1/my-table")
@endpoint()
def read() -> TableState:
    """How your table plays. Pages start from it; a request that names no rules does not."""
    return _state()


@blueprint.put("/api/v1/my-table")
@rate_limit(60)
@endpoint()
def save(body: TableSetup) -> TableState:
    """Say how your table plays."""
    store.save_table(body)
    return _state()


@blueprint.put("/api/v1/my-table/rules")
@rate_limit(60)
@endpoint(internal=True)
def save_rules(body: SomeRules) -> TableState:
    """Change the rules of your table, and keep how it deals and pays."""
    store.save_table(store.my_table().setup.with_rules(body.rules))
    return _state()


@blueprint.post("/api/v1/my-table/follow-class")
@endpoint(internal=True)
def follow_class() -> TableState:
    """Go back to the table of your class. Your own is kept."""
    store.follow_class()
    return _state()


@blueprint.post("/api/v1/rules/summary")
@endpoint(internal=True)
def summary(body: SomeRules) -> RulesSummary:
    """Some rules in a line, and as the query of a link."""
    return _summary(body.rules)


@blueprint.post("/api/v1/rules/questions")
@endpoint(internal=True)
def ask(body: RulesToAsk) -> RuleQuestions:
    """The presets and the questions, answered as these rules are."""
    macro = get_template_attribute("ui/rule_questions.html", "rule_questions")
    return RuleQuestions(html=macro(body.rules, seats=body.seats))


@blueprint.post("/api/v1/rules/examples")
@endpoint(internal=True)
def examples(body: SomeRules) -> CountedExamples:
    """The questions' examples, counted under these rules."""
    return CountedExamples(
        **dict(_summary(body.rules)),
        counts=dict(questions.example_counts(body.rules)),
        moot=questions.moot_questions(body.rules),
    )


@blueprint.app_template_global()
def rules_fields_data(rules: Rules, shown_title: str | None) -> RulesFieldsData:
    table = store.my_table()
    return RulesFieldsData(
        defaults=DEFAULT_RULES,
        shown=Rules(**rules.stated),
        shown_title=shown_title,
        summary=_summary(rules),
        mine=table.rules,
        title=table.title,
    )


def _summary(rules: Rules) -> RulesSummary:
    return RulesSummary(text=describe_rules(rules), query=urlencode(rules_query(rules)))


def _state() -> TableState:
    table = store.my_table()
    return TableState.of(table.setup, origin=table.origin, title=table.title)
