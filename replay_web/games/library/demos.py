"""The games that every visitor can open. Bots played them, from the seed that each file names."""

from pathlib import Path
from typing import Final, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from recorder.bots.players import default_title, is_unnamed, with_you
from recorder.game.records import read_record
from replay_web.games.library.models import Game
from replay_web.games.library.store import set_shared, store_record
from replay_web.games.library.stored_game import StoredGame
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.identity.visitor import stored_user, user_id
from replay_web.platform.language import language, say
from schemas.messages import Language, Message, translate
from schemas.record import Highlight, Note, Record

DEMO_OWNER: Final = "demo"


class _DemoNote(NamedTuple):
    text: Message
    #: Whose cards to highlight, and which faces, with spaces between them.
    seat: int = 0
    cards: str = ""
    ask: bool = False


_FIRST_NOTES: Final = {
    0: _DemoNote(
        Message(
            "A win needs eight groups and one 口, worth 17 胡 or more. "
            "The dealer has the 胡 already, most of it in [[五花五别杠]], but not yet the shape. "
            "Step on to see it come together."
        ),
        cards="五 花五 别杠",
    ),
    4: _DemoNote(Message("A turn ends with one discard. The next seat then draws from the wall.")),
    9: _DemoNote(
        Message("That is a fourth [[八]]. What would you do with it?"), cards="八", ask=True
    ),
    10: _DemoNote(
        Message("Four alike go on the table as a 统. It is one group, and earns another draw."),
        cards="八",
    ),
    17: _DemoNote(
        Message(
            "The dealer could claim this [[六]] for a 对, but passes: a missed chance. "
            "After a 对, and throwing one [[化]], 16 unseen cards would win. Now only 10 do."
        ),
        cards="六",
    ),
    25: _DemoNote(
        Message("Three in the hand and a discard make a 招, which lies face up."), 1, "大"
    ),
    36: _DemoNote(
        Message("The dealer has seven groups and two pairs. Which cards would complete the hand?"),
        ask=True,
    ),
    37: _DemoNote(
        Message("A third [[化]] makes a 坎, and [[六六]] is the 口. The hand is 圆."), cards="化 六"
    ),
}
_DEMOS: Final[dict[str, tuple[Message, dict[int, _DemoNote]]]] = {
    "demo-1": (Message("A first game, with notes"), _FIRST_NOTES),
    "demo-2": (Message("How far a 泛 of 精 can climb"), {}),
    "demo-3": (Message("A game under the common rules"), {}),
}


def store_demos(session: Session) -> None:
    for game_id, (title, _) in _DEMOS.items():
        if session.get(Game, game_id):
            continue
        played = read_record((Path(__file__).parent / f"demo_games/{game_id}.json").read_bytes())
        notes = _record_notes(game_id, "en")
        record = played.model_copy(update={"title": str(title), "notes": notes})
        owner = ensure_user(session, DEMO_OWNER)
        game = store_record(session, owner.id, record, game_id=game_id, past_quota=True)[0]
        set_shared(session, game, True)


def _record_notes(game_id: str, lang: Language) -> tuple[Note, ...]:
    _, notes = _DEMOS[game_id]
    return tuple(_record_note(event, note, lang) for event, note in notes.items())


def _record_note(event: int, note: _DemoNote, lang: Language) -> Note:
    highlights = tuple(Highlight(card=card, seat=note.seat) for card in note.cards.split())
    return Note(event=event, text=note.text.render(lang), highlights=highlights, ask=note.ask)


_DEMO_GAMES: Final = select(Game).filter_by(owner_id=DEMO_OWNER).order_by(Game.id)


def demo_games(session: Session) -> list[Game]:
    return list(session.scalars(_DEMO_GAMES))


def shown_title(game: StoredGame) -> str:
    """The title, or else one that tells who played. A demo's title is in the reader's language."""
    if game.owner_id == DEMO_OWNER:
        return translate(game.title or "", language())
    return game.title or say(default_title(game.names))


def readers_title(game: StoredGame) -> str:
    """For its owner's eyes, an untitled game is just its players, with "You" for "Player A"."""
    if game.title or game.owner_id != user_id():
        return shown_title(game)
    names, seat = game.names, game.seat
    if seat is not None and not isinstance(names[seat], str):
        names = with_you(names, seat)
    return " · ".join(map(say, names))


def readers_seat(game: StoredGame) -> int | None:
    """Where the visitor played, if the game is their own."""
    return game.seat if game.seat is not None and game.owner_id == user_id() else None


class PicturedNames(NamedTuple):
    names: list[Message | str]
    #: The visitor's, if they played.
    reader: Message | str | None


def pictured_names(game: StoredGame) -> PicturedNames:
    """For a picture, which others read. A visitor who played unnamed has the name given since."""
    names, seat = list(game.names), readers_seat(game)
    if seat is None:
        return PicturedNames(names, None)
    user = stored_user()
    if user and user.name and is_unnamed(names[seat]):
        names[seat] = user.name
    return PicturedNames(names, names[seat])


def shown_record(game: StoredGame) -> Record:
    """The game's record, with a demo's words in the reader's language.

    A demo's notes are today's, whichever release stored it.
    """
    record = game.record
    if game.owner_id != DEMO_OWNER:
        return record
    notes = _record_notes(game.id, language())
    return record.model_copy(update={"title": shown_title(game), "notes": notes})
