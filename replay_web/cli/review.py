"""`huapai review`: the coach's grade for each decision of a game."""

from pathlib import Path
from typing import Final

import click

from recorder.bots.players import plain_names
from recorder.game.engine import start
from recorder.game.places import name_place
from recorder.game.records import read_record
from recorder.game.replay import verify_file
from recorder.review import GRADE_NAMES, MISTAKES, Decision, SeatReview, name_action, review_game
from recorder.review.grades import UNGRADED_NAMES
from recorder.review.plan_json import plans_json
from recorder.review.plan_text import KEY, plan_lines
from recorder.review.report import notes, report, why_unreviewed
from replay_web.cli.files import read_file
from replay_web.cli.options import json_option
from replay_web.cli.terminal import console, print_json, progress, say
from replay_web.cli.usage import Command, option
from schemas import limits
from schemas.errors import HuapaiError
from schemas.messages import Joined, Message
from schemas.rules import DEFAULT_RULES

_STYLES: Final = {"best": "green", "inaccuracy": "blue", "mistake": "yellow", "blunder": "red"}


@click.command(cls=Command)
@json_option
@option(
    "--seat",
    # Checked before the record, with its own rules, has been read.
    type=click.IntRange(0, max(DEFAULT_RULES.setup.seats)),
    metavar="N",
    about=Message("Only this player: 0, 1 or 2, in the record's order."),
)
@click.argument("file", metavar="FILE", type=click.Path(path_type=Path))
def review(file: Path, seat: int | None, as_json: bool) -> None:
    try:
        if file.is_dir():
            raise HuapaiError(Message("This is a folder, not a file."))
        data = read_file(file, limits.RECORD_BYTES)
        if fault := verify_file(data):
            raise fault
    except HuapaiError as error:
        raise HuapaiError(
            Message("{place}: {problem}", place=file, problem=error.message)
        ) from None
    record = read_record(data)
    names = plain_names(record.players)
    found = review_game(
        record,
        None if seat is None else (seat,),
        lambda tables: progress(tables, Message("Reviewing"), len(tables)),
    )
    if seat is not None and seat in found.unreviewed:
        raise HuapaiError(why_unreviewed(_printable(names[seat])))
    if as_json:
        print_json(report(found, names))
        return
    for note in notes(found, names):
        print(_printable(note), end="\n\n")
    if any(each.mistakes for each in found.seats):
        print(say(KEY), end="\n\n")
    dealer = start(record.events[0], record.rules).dealer
    for each in found.seats:
        place = name_place(each.seat, dealer, record.rules)
        _print_seat(each, Message("{name}, {place}", name=names[each.seat], place=place))
    for turn in found.turning_points:
        swing = f"{turn.swing:+.2f}"
        line = Message(
            "Turning point at event {n}: {what} ({swing}).",
            n=turn.event,
            what=turn.tell(names),
            swing=swing,
        )
        print(_printable(line))


def _printable(text: Message | str) -> str:
    """The text with control characters blanked, since a player's name may hold escape codes."""
    return "".join(c if c.isprintable() else " " for c in say(text))


def _print_seat(review: SeatReview, player: Message) -> None:
    from rich import box
    from rich.table import Column, Table
    from rich.text import Text

    screen = console()
    screen.print(_printable(player), style="bold")
    if review.accuracy is None:
        screen.print(say(Message("This player had no choice to grade.")), end="\n\n")
        return
    counts = (f"{say(GRADE_NAMES[grade])} ×{review.counts[grade]}" for grade in MISTAKES)
    accuracy = Message("Accuracy {n}%", n=round(review.accuracy))
    screen.print(say(Joined([accuracy, *counts], "clauses")))
    table = Table(
        Column(say(Message("Event")), justify="right"),
        Column(say(Message("Move played"))),
        Column(say(Message("Grade")), no_wrap=True),
        Column(say(Message("Points lost")), justify="right"),
        box=box.SIMPLE,
        show_edge=False,
    )
    for each in review.decisions:
        if each.ungraded == "forced":
            continue
        grade = GRADE_NAMES[each.grade] if each.grade else UNGRADED_NAMES[str(each.ungraded)]
        table.add_row(
            str(each.event),
            say(name_action(each.candidates[each.played].action)),
            Text(say(grade), _STYLES.get(str(each.grade), "")),
            f"{each.loss:.2f}" if each.is_mistake else "",
        )
    screen.print(table)
    screen.print()
    for each in review.decisions:
        if each.is_mistake:
            _print_mistake(each)


def _print_mistake(decision: Decision) -> None:
    move = name_action(decision.candidates[decision.played].action)
    heading = Message("Event {n}: {move}", n=decision.event, move=move)
    console().print(say(heading), style=f"bold {_STYLES[str(decision.grade)]}")
    for line in (say(decision.text), *plan_lines(plans_json(decision.plans), say)):
        print(f"  {line}")
    print()
