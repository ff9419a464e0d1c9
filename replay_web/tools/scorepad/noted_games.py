"""Between a pad and the notebook: noting the next game, and entering one that was noted."""

from recorder.game.match import playing
from recorder.game.replay import state_after
from replay_web.games.library import StoredGame
from replay_web.games.notebook import new_notebook_url
from replay_web.platform.language import say
from replay_web.tools.scorepad.api_models import NotedEntry
from replay_web.tools.scorepad.sheet import MOST_HU, Sheet
from schemas.events import Win
from schemas.messages import Message


def notebook_urls(pad_id: str, sheet: Sheet) -> list[str]:
    """By dealer, where to note a game between those who would then play."""
    urls = []
    for dealer in range(len(sheet.players)):
        seated = playing(dealer, len(sheet.players))
        names = [sheet.players[person] for person in seated]
        urls.append(new_notebook_url(names, sheet.rules, seated.index(dealer), pad_id))
    return urls


def noted_entry(game: StoredGame | None, sheet: Sheet) -> NotedEntry | None:
    """A finished game as the pad's form should offer it. People are matched by name."""
    if game is None or game.result not in ("win", "drawn"):
        return None
    record, names, doubts = game.record, list(map(say, game.names)), []
    end = state_after(record.events, record.rules)
    people = [sheet.players.index(name) if name in sheet.players else None for name in names]
    if names == list(sheet.players):
        people = list(range(len(names)))
    if None in people or len(set(people)) < len(people):
        doubts.append(Message("Its players are not all on this pad, so check who won."))
    if record.rules.stated != sheet.rules.stated:
        doubts.append(Message("It was noted under other house rules, so check the 胡."))
    win, hu = record.events[-1], None
    if isinstance(win, Win):
        # The table paid for what it counted.
        hu = win.counted if type(win.counted) is int and win.counted <= MOST_HU else win.hu
    roles = {"winner": end.winner, "fed_by": end.fed_by, "dealer": end.dealer}
    persons = {role: None if seat is None else people[seat] for role, seat in roles.items()}
    return NotedEntry(record=game.id, hu=hu, **persons, doubts=list(doubts))
