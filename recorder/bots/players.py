"""Players' names. A record holds a bot's name in English; a page shows it in its own language."""

from recorder.bots import BOTS
from schemas.messages import Message
from schemas.record import Player

_LETTERS = "ABC"
#: For a table without players, from the seat that looks at it.
NEIGHBOURS = (Message("You"), Message("Next seat"), Message("Previous seat"))


def bot_player(bot: str, seat: int) -> Player:
    return Player(name=f"{bot.title()} {_LETTERS[seat]}", bot=bot)


def display_name(player: Player, seat: int) -> Message | str:
    """A name that somebody chose stays as it is."""
    if player.bot in BOTS and player.name == bot_player(player.bot, seat).name:
        return Message("{bot} {letter}", bot=BOTS[player.bot].label, letter=_LETTERS[seat])
    return player.name or Message("Player {letter}", letter=_LETTERS[seat])


def display_names(players: tuple[Player, ...]) -> list[Message | str]:
    return [display_name(player, seat) for seat, player in enumerate(players)]
