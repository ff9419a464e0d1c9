"""Which worker processes run a route. Slow work has its own, so that it never holds up a move."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Lane = Literal["quick", "medium", "slow", "heavy"]
View = TypeVar("View", bound=Callable[..., Any])


def medium(view: View) -> View:
    """Run a route at a low priority while all quick workers are busy, and otherwise in one of them.

    For a route that costs as much as ten moves. It never queues behind `slow` or `heavy` routes.
    """
    view.__dict__["lane"] = "medium"
    return view


def slow(view: View) -> View:
    """Run a route at a low priority, because it may take a tenth of a second or more."""
    view.__dict__["lane"] = "slow"
    return view


def heavy(view: View) -> View:
    """As `slow`, and one at a time in a process, because it takes seconds or much memory."""
    view.__dict__["lane"] = "heavy"
    return view


def lane_of(view: Callable[..., Any]) -> Lane:
    return getattr(view, "lane", "quick")
