"""Set phrases that friends say at a table. None speaks of cards, and none enters the record."""

from datetime import timedelta
from typing import Final, Literal

from replay_web.games.table.live_game import LiveGame
from replay_web.games.table.models import Seat
from replay_web.platform.http.errors import RefusalError
from schemas.errors import IllegalError
from schemas.messages import Message

Phrase = Literal["hello", "hurry", "wait", "nice", "close", "thanks", "again", "bye"]

#: Short enough for a seat's plate on a phone.
PHRASES: Final[dict[str, Message]] = {
    "hello": Message("Hello, everyone!"),
    "hurry": Message("We're waiting!"),
    "wait": Message("Let me think."),
    "nice": Message("Well played!"),
    "close": Message("So close!"),
    "thanks": Message("Thanks a lot!"),
    "again": Message("One more game!"),
    "bye": Message("My last game."),
}
_LEAST_GAP: Final = timedelta(seconds=4)
#: For so long a view carries it: enough for a page that polls.
_HEARD_FOR: Final = timedelta(seconds=8)


def say_phrase(game: LiveGame, seat: Seat, phrase: Phrase) -> None:
    if seat.gone or not game.table.multiplayer:
        raise IllegalError(Message("Phrases are for those who sit at a table of friends."))
    if seat.said_at and game.now < seat.said_at + _LEAST_GAP:
        raise RefusalError(429, "too_soon", Message("Wait a moment before you speak again."))
    seat.phrase, seat.said_at = phrase, game.now
    game.table.revision += 1


def fresh_phrase(game: LiveGame, seat: Seat) -> Message | None:
    """What the seat has just said."""
    is_fresh = seat.said_at and game.now < seat.said_at + _HEARD_FOR
    return PHRASES[seat.phrase] if seat.phrase and is_fresh else None
