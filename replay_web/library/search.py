"""One page of an owner's games, at a cost that does not grow with their number."""

from typing import Final, NamedTuple

from sqlalchemy import Select, func, select, tuple_
from sqlalchemy.orm import Session

from replay_web.library.models import Game, GameTerm
from replay_web.library.terms import filter_term, query_terms

PAGE_SIZE: Final = 20
#: Nothing is counted past this.
MANY: Final = 1000
_MOST_INDEXED_TERMS: Final = 12

#: Each sort's key, which an index of Game follows, and whether it descends.
_SORTS: Final = {
    "newest": ((Game.played_at, Game.id), True),
    "oldest": ((Game.played_at, Game.id), False),
    "added": ((Game.created_at, Game.id), True),
    "hu": ((Game.hu, Game.played_at, Game.id), True),
}


class Search(NamedTuple):
    text: str = ""
    filters: tuple[str, ...] = ()
    sort: str = "newest"
    #: The game that the page follows, or comes before. An offset would cost more the deeper it is.
    after: str | None = None
    before: str | None = None


class Page(NamedTuple):
    games: list[Game]
    #: What to give as `before` for the previous page and as `after` for the next, if there is one.
    before: str | None
    after: str | None


def find_games(session: Session, owner_id: str, search: Search) -> Page:
    key, descending = _SORTS[search.sort]
    games = _matching(session, owner_id, search)
    edge_of = select(*key).filter_by(id=search.after or search.before or "", owner_id=owner_id)
    edge = session.execute(edge_of).first()
    backwards = edge is not None and not search.after
    down = descending != backwards
    if edge:
        games = games.where(tuple_(*key) < tuple(edge) if down else tuple_(*key) > tuple(edge))
    games = games.order_by(*(part.desc() if down else part for part in key))
    found = list(session.scalars(games.limit(PAGE_SIZE + 1)))
    more, found = len(found) > PAGE_SIZE, found[:PAGE_SIZE]
    if (backwards and not more) or (edge and not found):
        return find_games(session, owner_id, search._replace(after=None, before=None))
    if backwards:
        return Page(found[::-1], found[-1].id, found[0].id)
    return Page(found, found[0].id if edge else None, found[-1].id if more else None)


def count_games(session: Session, owner_id: str) -> int:
    """Up to MANY."""
    deleted = _count(session, _having(owner_id, filter_term("deleted")))
    # Counted in the index alone, which does not know of deletion.
    return min(
        MANY,
        _count(session, select(Game.owner_id).filter_by(owner_id=owner_id), MANY + deleted)
        - deleted,
    )


def _matching(session: Session, owner_id: str, search: Search) -> Select[Game]:
    """A rare term names its few games. With common terms, the sort's index soon fills a page."""
    if search.text.strip() and not query_terms(search.text):
        return select(Game).where(Game.id == "")
    terms = [*map(filter_term, search.filters), *query_terms(search.text)]
    games = select(Game).where(*(Game.terms.like(f"% {term}%") for term in terms))
    if "deleted" not in search.filters:
        games = games.where(Game.deleted_at.is_(None))
    counts = {
        term: _count(session, _having(owner_id, term)) for term in terms[:_MOST_INDEXED_TERMS]
    }
    rarest = min(counts, key=counts.__getitem__, default=None)
    if rarest is None or counts[rarest] >= MANY:
        return games.filter_by(owner_id=owner_id)
    return games.where(Game.id.in_(_having(owner_id, rarest)))


def _having(owner_id: str, term: str) -> Select[str]:
    begins = (GameTerm.term >= term) & (GameTerm.term < term + "\U0010ffff")
    return select(GameTerm.game_id).where(GameTerm.owner_id == owner_id, begins)


def _count(session: Session, rows: Select[str], most: int = MANY) -> int:
    return session.scalar(select(func.count()).select_from(rows.limit(most).subquery())) or 0
