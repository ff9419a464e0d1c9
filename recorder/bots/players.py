"""Players' names. A record holds a bot's name in English; a page shows it in its own language."""

from string import ascii_uppercase

from recorder.bots import BOTS
from schemas.messages import Message
from schemas.record import Player

#: Names for a table without players, in the order of play from the seat that looks at it.
NEIGHBOURS = (Message("You"), Message("Next seat"), Message("Previous seat"))


def bot_player(bot: str, seat: int) -> Player:
    return Player(name=f"{bot.title()} {ascii_uppercase[seat]}", bot=bot)


def display_name(player: Player, seat: int) -> Message | str:
    """A bot's default name is translated, and a name that somebody chose stays as it is."""
    if player.bot in BOTS and player.name == bot_player(player.bot, seat).name:
        return Message("{bot} {letter}", bot=BOTS[player.bot].label, letter=ascii_uppercase[seat])
    return player.name or Message("Player {letter}", letter=ascii_uppercase[seat])


def display_names(players: tuple[Player, ...]) -> list[Message | str]:
    return [display_name(player, seat) for seat, player in enumerate(players)]
