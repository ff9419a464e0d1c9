"""The `random` bot: any legal action, though it never turns down a win."""

from random import Random

from recorder.game.view import View
from schemas.events import Action, Win


def choose(view: View, chance: Random) -> Action:
    wins = [action for action in view.actions if isinstance(action, Win)]
    return chance.choice(wins or view.actions)
