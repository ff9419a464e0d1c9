"""Searching an owner's games, a page at a time.

Keyset pagination and an inverted index keep a page's cost from growing with the library's size.
"""

from typing import Any, Final, NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Select,
    bindparam,
    false,
    func,
    intersect,
    select,
    tuple_,
)
from sqlalchemy.orm import InstrumentedAttribute, Session

from replay_web.games.library.models import Game, GameTerm
from replay_web.games.library.search_terms import filter_term, query_terms

PAGE_SIZE: Final = 20
#: Counting stops here, to bound its cost. A term that fewer games have is called rare.
COUNT_LIMIT: Final = 1000
_MOST_INDEXED_TERMS: Final = 12
_RESULTS_WITHOUT_HU: Final = frozenset(("drawn", "unfinished", "broken"))

_SortKey = tuple[InstrumentedAttribute[Any], ...]
_BY_DATE: Final[_SortKey] = (Game.played_at, Game.id)
#: For each sort: its columns, which match an index of Game, and whether it is descending.
_SORTS: Final[dict[str, tuple[_SortKey, bool]]] = {
    "newest": (_BY_DATE, True),
    "oldest": (_BY_DATE, False),
    "added": ((Game.created_at, Game.id), True),
    "hu": ((Game.hu, Game.played_at, Game.id), True),
}


class Search(NamedTuple):
    text: str = ""
    filters: tuple[str, ...] = ()
    sort: str = "newest"
    #: The cursor: the id of the game just before the page, or of the one just after it. An OFFSET
    #: would cost more the deeper the page is.
    after: str | None = None
    before: str | None = None


class Page(NamedTuple):
    games: list[Game]
    #: What to give as `before` for the previous page and as `after` for the next, if there is one.
    before: str | None
    after: str | None


def find_games(session: Session, owner_id: str, search: Search) -> Page:
    if search.sort == "hu" and not _RESULTS_WITHOUT_HU.isdisjoint(search.filters):
        search = search._replace(sort="newest")
    sorted_by, descending = _SORTS[search.sort]
    games, key = _matching(session, owner_id, search)
    cursor = None
    if beside := search.after or search.before:
        cursor = session.execute(select(*sorted_by).filter_by(id=beside, owner_id=owner_id)).first()
    backwards = cursor is not None and not search.after
    down = descending != backwards
    if cursor:
        games = games.where(tuple_(*key) < tuple(cursor) if down else tuple_(*key) > tuple(cursor))
    games = games.order_by(*(part.desc() if down else part for part in key))
    found = list(session.scalars(games.limit(PAGE_SIZE + 1)))
    more, found = len(found) > PAGE_SIZE, found[:PAGE_SIZE]
    if (backwards and not more) or (cursor and not found):
        return find_games(session, owner_id, search._replace(after=None, before=None))
    if backwards:
        return Page(found[::-1], found[-1].id, found[0].id)
    return Page(found, found[0].id if cursor else None, found[-1].id if more else None)


def count_games(session: Session, owner_id: str) -> int:
    """How many games the owner has that are not deleted, counting up to COUNT_LIMIT."""
    deleted = session.scalar(_DELETED_GAMES, {"owner_id": owner_id, "most": COUNT_LIMIT}) or 0
    owned = session.scalar(_ALL_GAMES, {"owner_id": owner_id, "most": COUNT_LIMIT + deleted}) or 0
    return owned - deleted


def _matching(session: Session, owner_id: str, search: Search) -> tuple[Select[Game], _SortKey]:
    """The matching games, and the columns to order them by so that the database uses an index."""
    key, words = _SORTS[search.sort][0], query_terms(search.text)
    terms = [*words, *map(filter_term, search.filters)]
    games = select(Game).where(~Game.shelved, *(Game.terms.like(f"% {term}%") for term in terms))
    if search.text.strip() and not words:
        return games.where(false()), key
    if "deleted" not in search.filters:
        games = games.where(Game.deleted_at.is_(None))
    ranges = [_with_prefix(owner_id, term) for term in terms[:_MOST_INDEXED_TERMS]]
    counts = [_count(session, select(GameTerm.game_id).where(each), COUNT_LIMIT) for each in ranges]
    if counts and min(counts) < COUNT_LIMIT:
        # Few games have the rarest term: fetch those, then sort them.
        rarest = ranges[counts.index(min(counts))]
        return games.where(Game.id.in_(select(GameTerm.game_id).where(rarest))), key
    exact_terms = [term for each in ranges if (term := _only_term(session, each))]
    if len(exact_terms) > 1:
        # Common terms may seldom occur together. Intersecting their index entries is then far
        # faster than scanning games.
        together = _games_with_all(session, owner_id, exact_terms)
        if len(together) < COUNT_LIMIT:
            return games.where(Game.id.in_(together)), key
    if exact_terms and key is _BY_DATE:
        # One term's entries are ordered by date, so this is quick even if all its games are old.
        entries = (GameTerm.owner_id == owner_id) & (GameTerm.term == exact_terms[0])
        return games.join(GameTerm).where(entries), (GameTerm.played_at, GameTerm.game_id)
    # Every term is common, so a scan of the sort's own index soon fills a page.
    return games.where(Game.owner_id == owner_id), key


def _games_with_all(session: Session, owner_id: str, terms: list[str]) -> list[str]:
    """Up to COUNT_LIMIT games that have all these terms."""
    entries = select(GameTerm.played_at, GameTerm.game_id).filter_by(owner_id=owner_id)
    both = intersect(*(entries.filter_by(term=term) for term in terms))
    return list(
        session.execute(both.order_by("played_at", "game_id").limit(COUNT_LIMIT)).scalars(1)
    )


def _with_prefix(owner_id: str | BindParameter[str], term: str) -> ColumnElement[bool]:
    begins = (GameTerm.term >= term) & (GameTerm.term < term + "\U0010ffff")
    return (GameTerm.owner_id == owner_id) & begins


def _only_term(session: Session, entries: ColumnElement[bool]) -> str | None:
    """The term of these index entries, if they all have the same one."""
    first, last = (
        session.scalar(select(GameTerm.term).where(entries).order_by(order).limit(1))
        for order in (GameTerm.term.asc(), GameTerm.term.desc())
    )
    return first if first == last else None


def _count(session: Session, rows: Select[str], most: int) -> int:
    return session.scalar(_counting(rows, most)) or 0


def _counting(rows: Select[str], most: int | BindParameter[int]) -> Select[int]:
    return select(func.count()).select_from(rows.limit(most).subquery())


_DELETED_GAMES: Final = _counting(
    select(GameTerm.game_id).where(_with_prefix(bindparam("owner_id"), filter_term("deleted"))),
    bindparam("most"),
)
# An index-only scan. That index includes deleted games, so they are subtracted.
_ALL_GAMES: Final = _counting(
    select(Game.owner_id).filter_by(owner_id=bindparam("owner_id")), bindparam("most")
)
