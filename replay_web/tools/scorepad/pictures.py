"""What a score pad's picture and its link's preview say."""

from replay_web.tools.scorepad.sheet import Sheet, add_up
from schemas.messages import Joined, Message
from tutorials.pictures.content import Picture
from tutorials.pictures.scores import Player, scores_picture, signed


def pad_picture(sheet: Sheet, day: Message) -> Picture:
    lines = add_up(sheet).lines
    players = [
        Player(name, [None if line.resting == at else line.changes[at] for line in lines])
        for at, name in enumerate(sheet.players)
    ]
    hus = [game.hu for game in sheet.games]
    return scores_picture(sheet.title, players, hus, sheet.rules, sheet.table.match_text, [day])


def describe_totals(names: tuple[str, ...], totals: tuple[int, ...], games: int) -> Message:
    ranked = sorted(zip(names, totals, strict=True), key=lambda each: -each[1])
    scores = Joined((f"{name} {signed(total)}" for name, total in ranked), "clauses")
    return Message.plural(
        "After {n} game: {scores}", "After {n} games: {scores}", games, scores=scores
    )
