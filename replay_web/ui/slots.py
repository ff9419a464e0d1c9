"""Slots: the places at which one feature adds to another's page. replay_web/slots.py lists them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from flask import current_app, render_template
from markupsafe import Markup

from replay_web.platform.features import Feature


class Slot(NamedTuple):
    #: The features that fill it, in the order in which their parts are shown.
    order: tuple[str, ...]
    #: The variables that the page passes. A part sees these and the template globals, no others.
    given: tuple[str, ...] = ()


def check_slots(slots: Mapping[str, Slot], features: Sequence[Feature]) -> None:
    """Refuse to start unless the list of slots, the features and their templates all agree."""
    ordered = {(feature, name) for name, slot in slots.items() for feature in slot.order}
    declared = {(feature.name, name) for feature in features for name in feature.slots}
    written = {
        (feature.name, path.stem)
        for feature in features
        for path in feature.folder.glob("templates/slots/*.html")
    }
    if odd := (ordered | declared | written) - (ordered & declared & written):
        raise LookupError(
            f"Each of {sorted(odd)} must be in slots.py, in its Feature, and in templates/slots/."
        )


def render_slot(name: str, **given: Any) -> Markup:
    """Every feature's part of one slot. Templates call it as `slot(name, …)`."""
    slot: Slot = current_app.extensions["slots"][name]
    if set(given) != set(slot.given):
        raise TypeError(f"The slot {name} is given {slot.given}, not {tuple(given)}.")
    parts = (render_template(f"{feature}/slots/{name}.html", **given) for feature in slot.order)
    return Markup("".join(parts))
