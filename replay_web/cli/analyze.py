"""`huapai analyze`: a hand's distance from a win, its waits and its best discards."""

import click

from recorder.hands.groups import FULL_SIZE, KIND_NAMES, Hand
from recorder.hands.notation import parse_cards, parse_hand
from recorder.scoring import scorer
from recorder.solver import analysis
from recorder.solver.nearest_wins import NearestWin
from recorder.wording import analysis_text
from recorder.wording.verdict import explain_verdict
from replay_web.cli.hand_input import answer_lines, hand_argument, with_rules
from replay_web.cli.options import json_option, rules_option, rules_used
from replay_web.cli.terminal import coloured, console, print_json, say
from replay_web.cli.usage import Command, option
from schemas.messages import Message
from schemas.rules import Rules

_Row = tuple[Message | str, ...]
_HELPING = Message("Outs"), Message("Cards that help")


@click.command(cls=Command)
@json_option
@option("--seen", metavar="CARDS", default="", about=Message("Cards visible outside this hand."))
@rules_option
@hand_argument
def analyze(hand: str, as_json: bool, seen: str, rules: Rules) -> int:
    visible = parse_cards(seen, rules=rules)

    def solve(text: str) -> analysis.Analysis:
        return analysis.analyze(parse_hand(text, analysis.SIZES, rules), rules, visible)

    if hand == "-":
        return answer_lines(lambda text: with_rules(solve(text).to_json(), rules))
    if as_json:
        print_json(with_rules(solve(hand).to_json(), rules))
    else:
        _print_report(solve(hand), parse_hand(hand, analysis.SIZES, rules), rules)
        console().print(f"\n{say(rules_used(rules))}", soft_wrap=True)
    return 0


def _print_report(found: analysis.Analysis, hand: Hand, rules: Rules) -> None:
    screen = console()
    if hand.size == FULL_SIZE:
        screen.print(say(explain_verdict(hand, scorer.score(hand, rules), rules)), soft_wrap=True)
    screen.print(say(analysis_text.explain_distance(found, rules)), soft_wrap=True)
    if found.distance == 0:
        return
    if found.waits:
        headings = Message("Waiting for"), Message("Still unseen"), "胡"
        _print_rows(headings, [(wait.card, str(wait.left), str(wait.hu)) for wait in found.waits])
    elif found.discards:
        _print_rows(
            (Message("Card to discard"), Message("What it leaves"), *_HELPING),
            [_discard_row(option, found) for option in found.discards],
        )
        if kept := analysis_text.explain_kept_wild(hand, rules):
            screen.print(say(kept), soft_wrap=True)
    elif found.accepted:
        _print_rows(_HELPING, [(str(sum(found.accepted.values())), _listed(found.accepted))])
    if found.nearest:
        screen.print(f"\n{say(Message('Nearest winning hands'))}", style="bold")
        screen.print(say(Message("Missing cards are in brackets.")), style="dim")
    for win in found.nearest:
        _print_nearest_win(win)


def _discard_row(option: analysis.DiscardOption, found: analysis.Analysis) -> _Row:
    # A discard that sets the hand back accepts most of the deck, which is no use to list.
    faces = option.faces if option.distance == found.discards[0].distance else {}
    return (
        option.card,
        analysis_text.name_distance(option.distance),
        str(option.accepts),
        _listed(faces),
    )


def _listed(faces: dict[str, int]) -> str:
    return " ".join(f"{face}×{left}" for face, left in faces.items())


def _print_rows(headings: _Row, rows: list[_Row]) -> None:
    from rich import box
    from rich.table import Column, Table

    columns = (Column(say(heading), overflow="fold") for heading in headings)
    table = Table(*columns, box=box.SIMPLE, show_edge=False)
    for row in rows:
        table.add_row(*map(say, row))
    console().print("", table)


def _print_nearest_win(win: NearestWin) -> None:
    from rich.text import Text

    groups = []
    for group in win.groups:
        text = Text("" if group.kind in ("ju", "kan", "kou") else f"{KIND_NAMES[group.kind]}:")
        for card in group.held:
            text += coloured([card])
        for card in group.missing:
            text += Text.assemble("[", coloured([card]), "]")
        groups.append(text)
    console().print(f"\n{say(analysis_text.explain_nearest_win(win))}", soft_wrap=True)
    console().print(Text("  ") + Text(" ").join(groups), soft_wrap=True)
