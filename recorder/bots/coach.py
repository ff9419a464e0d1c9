"""The `coach` bot: the action with the most points to expect."""

from random import Random

from recorder.coach.ranking import best_action
from recorder.game.view import View
from schemas.events import Action


def choose(view: View, chance: Random) -> Action:
    return best_action(view)
