"""Players' names. A record holds a bot's as "Greedy B"; a page shows the character that is."""

from collections.abc import Sequence
from typing import Final

from recorder.bots import BOTS
from schemas.messages import Joined, Language, Message
from schemas.record import Player

#: The reader. Sentences that find it among the names are in the second person.
YOU: Final = Message("You")
#: Names for a table without players, in the order of play from the seat that looks at it.
NEIGHBOURS = (YOU, Message("Next seat"), Message("Previous seat"))
_LETTERS = tuple("ABCD")

#: Each bot's word in a record, to be translated.
_WORDS: Final = {
    "random": Message("Random"),
    "beginner": Message("Beginner"),
    "greedy": Message("Greedy"),
    "coach": Message("Coach"),
}
#: Each bot's characters by letter, named for their colours: red, blue, yellow and green.
#: The library's search index holds these names, so changing one needs a migration.
_CHARACTERS: Final = {
    "random": (Message("Cherry"), Message("Berry"), Message("Mango"), Message("Bean")),
    "beginner": (Message("Peach"), Message("Iris"), Message("Ginger"), Message("Willow")),
    "greedy": (Message("Maple"), Message("River"), Message("Barley"), Message("Reed")),
    "coach": (Message("Old Plum"), Message("Old Slate"), Message("Old Amber"), Message("Old Pine")),
}


class BotName(Message):
    """A bot's name, which also tells a page whose face to draw beside it."""

    __slots__ = ("bot", "look", "name")

    def __init__(self, name: Message | str, bot: str, look: int) -> None:
        self.template = ""
        self.values = {}
        self.name, self.bot, self.look = name, bot, look

    def render(self, lang: Language) -> str:
        return self.name.render(lang) if isinstance(self.name, Message) else self.name


def bot_player(bot: str, seat: int) -> Player:
    return Player(name=f"{bot.title()} {_LETTERS[seat]}", bot=bot)


def plain_name(player: Player, seat: int) -> Message | str:
    """The name as the record has it, for programs. A default name is translated.

    In a match of four a player keeps one letter, whichever the seat.
    """
    word, _, letter = player.name.partition(" ")
    if letter in _LETTERS:
        if player.bot in BOTS and word == player.bot.title():
            return Message("{bot} {letter}", bot=_WORDS[player.bot], letter=letter)
        if word == "Player":
            return Message("Player {letter}", letter=letter)
    return player.name or Message("Player {letter}", letter=_LETTERS[seat])


def plain_names(players: Sequence[Player]) -> list[Message | str]:
    return [plain_name(player, seat) for seat, player in enumerate(players)]


def display_name(player: Player, seat: int) -> Message | str:
    """The name on a page: a bot's character's, unless somebody chose another for it."""
    if not player.bot:
        return plain_name(player, seat)
    for look, character in enumerate(_CHARACTERS.get(player.bot, ())):
        if player.name == bot_player(player.bot, look).name:
            return BotName(character, player.bot, look)
    return BotName(plain_name(player, seat), player.bot, seat)


def display_names(players: Sequence[Player]) -> list[Message | str]:
    return [display_name(player, seat) for seat, player in enumerate(players)]


def marked_name(name: Message | str) -> Message | str:
    """For where no face can stand beside a name: a bot's says that it is one."""
    return Message("{name} (bot)", name=name) if isinstance(name, BotName) else name


def with_you(names: Sequence[Message | str], own: int | None) -> list[Message | str]:
    """The names as the player in this seat reads them."""
    return [YOU if seat == own else name for seat, name in enumerate(names)]


def is_unnamed(name: Message | str) -> bool:
    """Whether it is a person who gave no name, such as "Player A"."""
    return not isinstance(name, str | BotName)


def who_played(names: Sequence[Message | str]) -> Message:
    """For a stranger: bots are marked, and people who gave no name are counted."""
    people: list[Message | str] = [name for name in names if isinstance(name, str)]
    unnamed = sum(map(is_unnamed, names))
    if unnamed > 1:
        people.append(
            Message("{n} other players", n=unnamed) if people else Message("{n} players", n=unnamed)
        )
    elif unnamed:
        people.append(Message("another player") if people else Message("a player"))
    bots = [marked_name(name) for name in names if isinstance(name, BotName)]
    if people and bots:
        return Message("{names} against {other}", names=Joined(people), other=Joined(bots))
    return Joined(people or bots)


def default_title(names: Sequence[Message | str]) -> Message:
    """What a game without a title is called wherever others may read it."""
    return Message("A game of 花牌: {names}", names=who_played(names))
