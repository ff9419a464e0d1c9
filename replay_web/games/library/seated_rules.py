"""The rules of a new game, for as many players as a request names."""

from recorder.game.match import people_allowed
from schemas.errors import UnreadableError
from schemas.messages import Message
from schemas.rules import Rules


def rules_for(people: int, rules: Rules) -> Rules:
    """Two people make it a game of two, unless the rules themselves say how many play."""
    if people == 2 and "seats" not in rules.model_fields_set:
        return Rules.model_validate(rules.model_dump() | {"seats": people})
    if people not in people_allowed(rules):
        raise UnreadableError(
            Message(
                "The rules are for a game of {seats}, but {n} players are named.",
                seats=rules.seats,
                n=people,
            )
        )
    return rules
