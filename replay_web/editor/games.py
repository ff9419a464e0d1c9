"""The library's games as material for lessons."""

from replay_web.library.access import visible_game
from replay_web.library.demos import shown_record
from schemas.errors import IllegalError
from schemas.messages import Message
from schemas.record import Record


def teachable_record(game_id: str) -> Record:
    game = visible_game(game_id)
    if game.result == "broken":
        raise IllegalError(Message("This record breaks a rule, so it cannot be taught from."))
    return shown_record(game)
