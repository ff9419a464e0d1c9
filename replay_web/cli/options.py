"""Options that several commands share."""

from pathlib import Path

import click

from recorder.wording.house_rules import HOUSE_RULES, describe_rules
from replay_web.cli.usage import Section, WrongUsageError, option
from schemas.errors import HuapaiError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, PRESETS, Rules, choose_rules


def _rules(ctx: click.Context, _: click.Parameter, given: tuple[str, ...]) -> Rules:
    choices = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            raise WrongUsageError(Message("--rule takes name=value, such as min_hu=21."))
        choices[name.strip()] = value.strip()
    try:
        return choose_rules(choices)
    except HuapaiError as error:
        raise WrongUsageError(error.message) from None


def _rule_values() -> Section:
    rows = [(f"preset={'|'.join(PRESETS)}", Message("A whole set, which the others then change."))]
    for name, default in DEFAULT_RULES.stated.items():
        rule, limits = HOUSE_RULES[name], Rules.model_fields[name].metadata
        bounds = (str(getattr(limit, "ge", getattr(limit, "le", ""))) for limit in limits)
        values = "|".join(map(str, rule.choices)).lower() or "..".join(bounds)
        meaning = Message(
            "{rule}; by default {value}.", rule=rule.label, value=str(default).lower()
        )
        rows.append((f"{name}={values}", meaning))
    return Message("House rules"), rows


def rules_used(rules: Rules) -> Message:
    """The line that ends a count."""
    return Message("Rules: {rules}", rules=describe_rules(rules))


rules_option = option(
    "--rule",
    "rules",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_rules,
    about=Message("A house rule or a preset, from those below. May be repeated."),
    values=_rule_values(),
)
json_option = option("--json", "as_json", is_flag=True, about=Message("Write JSON, for programs."))
data_option = option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    about=Message("The data folder; by default your user's own."),
)
out_option = option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    required=True,
    about=Message("The folder to write to."),
)
jobs_option = option(
    "--jobs",
    type=click.IntRange(min=0),
    metavar="J",
    default=1,
    about=Message("How many processes work at once; 0 for one on every core."),
)
paths_argument = click.argument(
    "paths", nargs=-1, required=True, metavar="PATH...", type=click.Path(path_type=Path)
)
