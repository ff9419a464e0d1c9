"""A notebook as its page shows it: the table, the prompt, and each line in words."""

from collections.abc import Sequence
from typing import Literal

from recorder.game.match import next_dealer
from recorder.notebook.lines import CARD_KINDS, Setup
from recorder.notebook.offers import offers, ruled_out
from recorder.notebook.placing import call_name, turn_at
from recorder.notebook.reading import Reading, Step
from replay_web.games.library import game_if_visible
from replay_web.games.notebook.api_models import NotebookHand, NotebookLine, NotebookState
from replay_web.games.notebook.links import new_notebook_url
from replay_web.games.notebook.models import Notebook
from replay_web.ui.board import board_at
from replay_web.ui.my_table import my_table
from schemas.cards import UNKNOWN
from schemas.events import Win
from schemas.messages import Message

Stage = Literal["deal", "play", "turn_up", "over"]


def show(notebook: Notebook, reading: Reading, refusals: Sequence[Message] = ()) -> NotebookState:
    setup, state, offered = reading.jottings.setup, reading.state, offers(reading)
    stage, seat, prompt = _prompt(reading)
    # While the last line could be one of several, the table waits for the writer's choice.
    ways = reading.steps[-1].ways if reading.steps else []
    table = ways[0].moment.state if len(ways) > 1 else state
    board = board_at(table, (*setup.followed_seats, 0)[0], setup.shown_names, open_hands=True)
    if stage == "deal":
        for each in setup.followed_seats:
            board["seats"][each]["count"] = len(setup.hands[each])
    game = game_if_visible(notebook.game_id)
    seats, dealer = setup.rules.seats, setup.dealer
    if stage == "over":
        dealer = next_dealer(dealer, state.winner, my_table().options.dealing, seats)
    return NotebookState(
        id=notebook.id,
        version=notebook.version,
        names=setup.names,
        rules=setup.rules,
        dealer=setup.dealer,
        played_at=notebook.played_at(setup),
        hands=[_hand(reading, seat) for seat in setup.followed_seats],
        lines=[_line(step, setup) for step in reading.steps],
        board={**board, "turn": seat},
        stage=stage,
        prompt=prompt,
        cards=offered.cards,
        calls=offered.calls,
        ruled_out=ruled_out(setup.rules),
        unseen=offered.unseen,
        can_undo=bool(notebook.content["past"] or reading.steps),
        objection=reading.objection,
        game_id=game.id if game else None,
        saved=bool(game) and notebook.saved,
        next_game=new_notebook_url(
            setup.names[:seats], setup.rules, dealer, notebook.pad_id, setup.played_at
        ),
        refusals=list(refusals),
    )


def _prompt(reading: Reading) -> tuple[Stage, int | None, Message]:
    """What the page asks for, and of which seat."""
    setup, state = reading.jottings.setup, reading.state
    names, last = setup.shown_names, reading.steps[-1] if reading.steps else None
    if (seat := reading.jottings.being_dealt) is not None:
        left = setup.missing(seat)
        return "deal", seat, Message("{name}'s hand: {n} to go", name=names[seat], n=left)
    if last and last.is_open and last.takes_cards and (seat := last.ways[0].seat) is not None:
        left = last.to_turn_up - len(last.line.cards)
        return (
            "turn_up",
            seat,
            Message("{name}'s winning hand: {n} to go", name=names[seat], n=left),
        )
    turn = turn_at(reading.moments)
    if turn is None:
        win = state.events[-1]
        if state.winner is None:
            return "over", None, Message("Drawn (黄庄)")
        if not isinstance(win, Win) or (last and (last.fault or last.is_open)):
            return "over", None, Message("The game is over")
        won = Message("{name} wins with {hu} 胡", name=names[win.seat], hu=win.hu)
        return "over", None, won
    if turn.seat is None:
        return "play", None, Message("The wall is empty: 黄庄?")
    if turn.kind == "draw":
        return "play", turn.seat, Message("What does {name} draw?", name=names[turn.seat])
    return "play", turn.seat, Message("What does {name} discard?", name=names[turn.seat])


def _hand(reading: Reading, seat: int) -> NotebookHand:
    setup, remark = reading.jottings.setup, None
    if (missing := setup.missing(seat)) > 0 and reading.jottings.being_dealt is None:
        remark = Message.plural(
            "{n} card is missing, so this seat cannot be reviewed.",
            "{n} cards are missing, so this seat cannot be reviewed.",
            missing,
        )
    fault = reading.hand_faults.get(seat)
    return NotebookHand(seat=seat, cards=setup.hands[seat], fault=fault, remark=remark)


def _line(step: Step, setup: Setup) -> NotebookLine:
    line, ways, names = step.line, step.ways, setup.shown_names
    seats = sorted({way.seat for way in ways if way.seat is not None})
    seat = seats[0] if len(seats) == 1 else line.seat
    name = names[seat] if seat is not None and seat < len(names) else "?"
    shown = ways[0].cards if len(ways) == 1 else ()
    if line.kind in CARD_KINDS:
        shown = line.cards[:1] or (UNKNOWN,)
        card = Message("a card") if shown[0] == UNKNOWN else shown[0]
        if line.kind == "draw":
            text = Message("{name} draws {card}", name=name, card=card)
        else:
            text = Message("{name} discards {card}", name=name, card=card)
    elif line.kind == "exhausted":
        text = Message("Drawn (黄庄)")
    elif line.kind == "fed_win":
        text = Message("{name} wins on the discard", name=name)
    else:
        text = Message("{name}: {call}", name=name, call=call_name(line.kind))
    gap, remark = ways[0].moment.gap if ways else None, None
    if gap is not None:
        remark = Message(
            "{name}'s draw before this is not noted, so that seat cannot be reviewed.",
            name=names[gap],
        )
    return NotebookLine(
        **line.model_dump(),
        text=text,
        shown=tuple(None if card == UNKNOWN else card for card in shown),
        fault=step.fault,
        remark=remark,
        open=step.is_open,
        seats=seats if len(seats) > 1 else [],
        ways=[way.cards for way in ways] if len(ways) > 1 == len(seats) else [],
        to_turn_up=step.to_turn_up,
        due_kind=step.turn.kind if step.turn else "discard",
        due_seat=step.turn and step.turn.seat,
    )
