"""The library's games as material for lessons."""

from replay_web.games.library import shown_record, visible_game
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.record import Record


def teachable_record(game_id: str) -> Record:
    """The record of a game that the visitor may see. One that breaks a rule is refused."""
    game = visible_game(game_id)
    if game.result == "broken":
        raise IllegalError(Message("This record breaks a rule, so it cannot be taught from."))
    return shown_record(game)
