"""`huapai score`: the 胡 and points of a full hand."""

import click

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.notation import parse_card, parse_hand
from recorder.scoring import scorer
from recorder.wording import score_text
from recorder.wording.verdict import explain_verdict
from replay_web.cli.hand_input import answer_lines, hand_argument, with_rules
from replay_web.cli.options import json_option, rules_option, rules_used
from replay_web.cli.terminal import coloured, console, print_json, say
from replay_web.cli.usage import Command, option
from schemas.messages import Message
from schemas.rules import Rules


@click.command(cls=Command)
@json_option
@option("--on-discard", metavar="CARD", about=Message("The card that came from a discard."))
@rules_option
@hand_argument
def score(hand: str, as_json: bool, on_discard: str | None, rules: Rules) -> int:
    discard = None if on_discard is None else parse_card(on_discard, rules)

    def count(text: str) -> scorer.Score:
        return scorer.score(parse_hand(text, (FULL_SIZE,), rules), rules, discard)

    if hand == "-":
        return answer_lines(lambda text: with_rules(count(text).to_json(), rules))
    if as_json:
        print_json(with_rules(count(hand).to_json(), rules))
    else:
        _print_table(count(hand), parse_hand(hand, (FULL_SIZE,), rules), rules)
    return 0


def _print_table(result: scorer.Score, hand: Hand, rules: Rules) -> None:
    from rich import box
    from rich.table import Column, Table

    screen = console()
    if tally := result.tally:
        table = Table(
            Column(say(Message("Group")), say(Message("Total")), no_wrap=True),
            Column(say(Message("Cards")), no_wrap=True),
            Column(say(Message("Why")), overflow="fold"),
            Column("胡", str(tally.hu), justify="right"),
            box=box.SIMPLE,
            show_footer=True,
            show_edge=False,
        )
        for group in tally.groups:
            name, why = score_text.name_group(group), score_text.explain_sum(group, rules)
            table.add_row(say(name), coloured(group.cards), say(why), str(group.hu))
        if tally.bonus:
            table.add_row("", "", say(score_text.explain_bonus(tally)), str(tally.bonus))
        screen.print(table)
        screen.print()
        if tally.regrouping:
            screen.print(say(score_text.explain_regrouping(tally.regrouping)), soft_wrap=True)
        screen.print(say(score_text.explain_main_jing(tally, rules)), soft_wrap=True)
    screen.print(say(explain_verdict(hand, result, rules)), soft_wrap=True)
    screen.print(say(rules_used(rules)), soft_wrap=True)
