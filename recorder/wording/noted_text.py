"""What a reader should know of a game that was written down at a real table."""

from recorder.game.state import State
from schemas.events import Win
from schemas.messages import Joined, Message


def explain_noted_win(state: State) -> Message | None:
    """That the game's win is unchecked, or that its table counted differently. Usually None."""
    win = state.events[-1]
    if not isinstance(win, Win):
        return None
    remarks = []
    if state.unchecked:
        remarks.append(
            Message("Unchecked: the hand was not noted, so its {hu} 胡 are on trust.", hu=win.hu)
        )
    if type(win.counted) is int and win.counted != win.hu:
        remarks.append(
            Message("The table counted {counted} 胡, not {hu}.", counted=win.counted, hu=win.hu)
        )
    return Joined(remarks, "sentences") if remarks else None


def name_unknown_cards(n: int) -> Message:
    return Message.plural("{n} card in hand was not noted.", "{n} cards in hand were not noted.", n)
