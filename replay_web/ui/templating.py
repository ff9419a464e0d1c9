"""Templates: where they are found, and what each of them can call."""

from collections.abc import Mapping, MutableMapping, Sequence
from functools import cache
from typing import Any
from urllib.parse import urlencode

from flask import Flask, render_template, request
from flask.templating import Environment
from jinja2 import FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from recorder.wording.house_rules import HOUSE_RULES, PRESET_LABELS, PRESET_LINES, describe_rules
from recorder.wording.match_options import DEALING, DISCARDER_PAYS, EXTRAS, describe_match
from replay_web.platform.codes import spaced
from replay_web.platform.features import Feature
from replay_web.platform.http.origin import share_origin
from replay_web.platform.identity.visitor import page_visitor
from replay_web.platform.language import language, say
from replay_web.platform.serving.first_compile import is_compiling
from replay_web.ui.assets import asset, assets_version
from replay_web.ui.bots import bot_face, bot_look
from replay_web.ui.cards.markup import card_html
from replay_web.ui.cards.pictures import cards_url
from replay_web.ui.fragments import fragment
from replay_web.ui.markdown import markdown
from replay_web.ui.my_table import my_table, page_rules, rules_query
from replay_web.ui.my_table.setup import PEOPLE
from replay_web.ui.slots import Slot, check_slots, render_slot
from schemas import limits
from schemas.messages import Message
from schemas.rules import PRESETS


class _Environment(Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A dict, since every rendering copies it, and Jinja's ChainMap is slow to copy.

        So a template sees the globals as they were when it was loaded, after the app was made.
        """
        return {**self.globals, **(own or {})}


def prepare_templates(app: Flask, features: Sequence[Feature], slots: Mapping[str, Slot]) -> None:
    check_slots(slots, features)
    app.extensions["slots"] = slots
    app.jinja_loader = PrefixLoader(
        {feature.name: FileSystemLoader(feature.folder / "templates") for feature in features}
    )
    app.jinja_environment = _Environment
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": lambda value: say(value) if isinstance(value, Message) else value,
    }
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.filters.update(markdown=markdown, say=say, bot_look=bot_look, spaced=spaced)
    app.jinja_env.globals.update(
        _=lambda template, /, **values: say(Message(template, **values)),
        plural=lambda *forms, **values: say(Message.plural(*forms, **values)),
        asset=asset,
        assets_version=assets_version,
        bot_face=bot_face,
        card=card_html,
        cards_url=cards_url,
        describe_match=describe_match,
        describe_rules=describe_rules,
        fragment=fragment,
        icon=_icon,
        is_compiling=is_compiling,
        language=language,
        limits=limits,
        my_table=my_table,
        page_rules=page_rules,
        page_visitor=page_visitor,
        rules_query=rules_query,
        share_origin=share_origin,
        slot=render_slot,
        url_with=_url_with,
        DEALING=DEALING,
        DISCARDER_PAYS=DISCARDER_PAYS,
        EXTRAS=EXTRAS,
        HOUSE_RULES=HOUSE_RULES,
        PEOPLE=PEOPLE,
        PRESET_LABELS=PRESET_LABELS,
        PRESET_LINES=PRESET_LINES,
        PRESETS=PRESETS,
    )


def error_page(status: int, message: Message) -> str:
    return render_template("ui/error.html", status=status, message=message)


@cache
def _icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        asset("ui/icons.svg"), name
    )


def _url_with(**changes: Any) -> str:
    """This page's query with some arguments changed, or dropped by None."""
    arguments = request.args.to_dict() | changes
    return "?" + urlencode({name: value for name, value in arguments.items() if value is not None})
