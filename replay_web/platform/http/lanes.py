"""Which worker processes run a route. Slow work has its own, so that it never holds up a move."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar

Lane = Literal["quick", "slow", "heavy"]
View = TypeVar("View", bound=Callable[..., Any])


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
