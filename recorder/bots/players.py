"""Players' names. A record holds a bot's name in English; a page shows it in its own language."""

from recorder.bots import BOTS
from schemas.messages import Message
from schemas.record import Player

#: Names for a table without players, in the order of play from the seat that looks at it.
NEIGHBOURS = (Message("You"), Message("Next seat"), Message("Previous seat"))
_LETTERS = tuple("ABCD")


def bot_player(bot: str, seat: int) -> Player:
    return Player(name=f"{bot.title()} {_LETTERS[seat]}", bot=bot)


def display_name(player: Player, seat: int) -> Message | str:
    """A default name is translated, and a name that somebody chose stays as it is.

    In a match of four a player keeps one letter, whichever the seat.
    """
    word, _, letter = player.name.partition(" ")
    if letter in _LETTERS:
        if player.bot in BOTS and word == player.bot.title():
            return Message("{bot} {letter}", bot=BOTS[player.bot].label, letter=letter)
        if word == "Player":
            return Message("Player {letter}", letter=letter)
    return player.name or Message("Player {letter}", letter=_LETTERS[seat])


def display_names(players: tuple[Player, ...]) -> list[Message | str]:
    return [display_name(player, seat) for seat, player in enumerate(players)]
