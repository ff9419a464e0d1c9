"""Who may use a deck, and which one each user has chosen."""

from flask import g
from sqlalchemy import BindParameter, ColumnElement, bindparam, delete, select
from sqlalchemy.exc import SQLAlchemyError

from replay_web.platform.http.errors import RefusalError
from replay_web.platform.identity import visitor
from replay_web.platform.storage.database import db, insert_new, run
from replay_web.tools.decks.models import Deck, DeckChoice, DeckLoan


def own_decks(user_id: str) -> list[Deck]:
    """The decks that a user made or imported, and so may give to a class. Oldest first."""
    return list(db().scalars(select(Deck).filter_by(owner_id=user_id).order_by(Deck.created_at)))


def own_deck_names(user_id: str) -> dict[str, str]:
    """By id, the name of each of `own_decks`."""
    return {deck.id: deck.name for deck in own_decks(user_id)}


def visitors_decks() -> dict[Deck, bool]:
    """The visitor's own decks and those given to them, and whether each is the chosen one."""
    if "decks" not in g:
        try:
            user = visitor.user_id()
            # Most visitors have none, which is quicker to learn without the ORM.
            has_any = run(db(), _ANY_DECK_OF, user_id=user).first()
            g.decks = dict(db().execute(_DECKS_OF, {"user_id": user}).all()) if has_any else {}
        except (SQLAlchemyError, RefusalError):
            # Every page asks, even one that reports a failing database or an ended session.
            g.decks = {}
    decks: dict[Deck, bool] = g.decks
    return decks


def visitors_deck() -> Deck | None:
    """The deck that the visitor has chosen, or None for our drawing."""
    return next((deck for deck, chosen in visitors_decks().items() if chosen), None)


def usable_deck(deck_id: str, user_id: str) -> Deck | None:
    return db().scalar(select(Deck).where(Deck.id == deck_id, _usable_by(user_id)))


def choose_deck(deck_id: str | None, user_id: str) -> None:
    """Show a user this deck everywhere, or ours for None."""
    db().execute(delete(DeckChoice).filter_by(user_id=user_id))
    if deck_id is not None:
        insert_new(db(), DeckChoice, user_id=user_id, deck_id=deck_id)


def give_deck(deck_id: str, user_id: str) -> None:
    """Let a user use a deck, and switch them to it. Giving it again leaves their choice alone.

    The caller has checked that the deck is the giver's own. Its later changes reach the user.
    """
    if insert_new(db(), DeckLoan, user_id=user_id, deck_id=deck_id):
        choose_deck(deck_id, user_id)


def take_back_deck(deck_id: str, user_id: str) -> None:
    """Undo `give_deck`."""
    db().execute(delete(DeckLoan).filter_by(user_id=user_id, deck_id=deck_id))
    if usable_deck(deck_id, user_id) is None:
        db().execute(delete(DeckChoice).filter_by(user_id=user_id, deck_id=deck_id))


def _usable_by(user_id: str | BindParameter[str]) -> ColumnElement[bool]:
    given = select(DeckLoan.deck_id).filter_by(user_id=user_id)
    return (Deck.owner_id == user_id) | Deck.id.in_(given)


# Every page asks, so it is built once.
_IS_CHOSEN = Deck.id.in_(select(DeckChoice.deck_id).filter_by(user_id=bindparam("user_id")))
_DECKS_OF = (
    select(Deck, _IS_CHOSEN).where(_usable_by(bindparam("user_id"))).order_by(Deck.created_at)
)
_ANY_DECK_OF = select(Deck.id).where(_usable_by(bindparam("user_id"))).limit(1)
