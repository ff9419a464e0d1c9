"""The views that a table's streams push, all made from one reading of the table."""

from collections.abc import Sequence

from werkzeug.exceptions import NotFound

from replay_web.games.table.access import is_present, update_table
from replay_web.games.table.table_view import table_view
from replay_web.games.table.view_models import TableView
from replay_web.platform.http.pushes import Bookmark


def bookmark_of(view: TableView) -> Bookmark:
    return Bookmark(view.revision, view.step)


def pushed_views(
    table_id: str, readers: Sequence[tuple[str, int]]
) -> list[tuple[TableView, Bookmark] | None]:
    """Each user's view since their step, if they are still at the table."""
    try:
        game, _ = update_table(table_id, lambda game: None, admits=lambda table: True)
    except NotFound:
        return [None] * len(readers)
    views = (
        table_view(game, game.table.seat_of(user), since) if is_present(game.table, user) else None
        for user, since in readers
    )
    return [(view, bookmark_of(view)) if view else None for view in views]
