"""One page of an owner's games, at a cost that does not grow with their number."""

from typing import Any, Final, NamedTuple

from sqlalchemy import ColumnElement, Select, false, func, intersect, select, tuple_
from sqlalchemy.orm import InstrumentedAttribute, Session

from replay_web.games.library.models import Game, GameTerm
from replay_web.games.library.terms import filter_term, query_terms

PAGE_SIZE: Final = 20
#: Nothing is counted past this.
MANY: Final = 1000
_MOST_INDEXED_TERMS: Final = 12
_WITHOUT_HU: Final = frozenset(("drawn", "unfinished", "broken"))

_Key = tuple[InstrumentedAttribute[Any], ...]
_BY_DATE: Final[_Key] = (Game.played_at, Game.id)
#: Each sort's key, which an index of Game follows, and whether it descends.
_SORTS: Final[dict[str, tuple[_Key, bool]]] = {
    "newest": (_BY_DATE, True),
    "oldest": (_BY_DATE, False),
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
    if search.sort == "hu" and not _WITHOUT_HU.isdisjoint(search.filters):
        search = search._replace(sort="newest")
    sorted_by, descending = _SORTS[search.sort]
    games, key = _matching(session, owner_id, search)
    edge_of = select(*sorted_by).filter_by(
        id=search.after or search.before or "", owner_id=owner_id
    )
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
    gone = select(GameTerm.game_id).where(_beginning(owner_id, filter_term("deleted")))
    deleted = _count(session, gone, MANY)
    # Counted in an index alone, which does not know of deletion.
    owned = select(Game.owner_id).filter_by(owner_id=owner_id)
    return _count(session, owned, MANY + deleted) - deleted


def _matching(session: Session, owner_id: str, search: Search) -> tuple[Select[Game], _Key]:
    """The matching games, and the columns to order them by so that an index is followed."""
    key, words = _SORTS[search.sort][0], query_terms(search.text)
    terms = [*words, *map(filter_term, search.filters)]
    games = select(Game).where(*(Game.terms.like(f"% {term}%") for term in terms))
    if search.text.strip() and not words:
        return games.where(false()), key
    if "deleted" not in search.filters:
        games = games.where(Game.deleted_at.is_(None))
    ranges = [_beginning(owner_id, term) for term in terms[:_MOST_INDEXED_TERMS]]
    counts = [_count(session, select(GameTerm.game_id).where(each), MANY) for each in ranges]
    if counts and min(counts) < MANY:
        # A rare term names its few games, which are then sorted.
        rarest = ranges[counts.index(min(counts))]
        return games.where(Game.id.in_(select(GameTerm.game_id).where(rarest))), key
    whole = [term for each in ranges if (term := _only_term(session, each))]
    if len(whole) > 1:
        # Common terms may rarely meet, and their entries are merged far faster than games are read.
        together = _together(session, owner_id, whole)
        if len(together) < MANY:
            return games.where(Game.id.in_(together)), key
    if whole and key is _BY_DATE:
        # One term's entries are in the order of dates, however long ago they end.
        entries = (GameTerm.owner_id == owner_id) & (GameTerm.term == whole[0])
        return games.join(GameTerm).where(entries), (GameTerm.played_at, GameTerm.game_id)
    # Every term is common, so the sort's own index soon fills a page.
    return games.where(Game.owner_id == owner_id), key


def _together(session: Session, owner_id: str, terms: list[str]) -> list[str]:
    """Up to MANY games that have all these terms."""
    entries = select(GameTerm.played_at, GameTerm.game_id).filter_by(owner_id=owner_id)
    both = intersect(*(entries.filter_by(term=term) for term in terms))
    return list(session.execute(both.order_by("played_at", "game_id").limit(MANY)).scalars(1))


def _beginning(owner_id: str, term: str) -> ColumnElement[bool]:
    begins = (GameTerm.term >= term) & (GameTerm.term < term + "\U0010ffff")
    return (GameTerm.owner_id == owner_id) & begins


def _only_term(session: Session, entries: ColumnElement[bool]) -> str | None:
    first, last = (
        session.scalar(select(GameTerm.term).where(entries).order_by(order).limit(1))
        for order in (GameTerm.term.asc(), GameTerm.term.desc())
    )
    return first if first == last else None


def _count(session: Session, rows: Select[str], most: int) -> int:
    return session.scalar(select(func.count()).select_from(rows.limit(most).subquery())) or 0
