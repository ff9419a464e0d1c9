"""Templates: where they are found, and what each of them can call."""

from typing import Any
from urllib.parse import urlencode

from flask import Flask, current_app, request
from jinja2 import FileSystemLoader, PrefixLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from recorder.wording.house_rules import HOUSE_RULES, PRESET_LABELS, describe_rules
from replay_web.cards.markup import card_html
from replay_web.features import ROOT, feature_names
from replay_web.site.assets import asset, assets_version
from replay_web.site.language import language, say
from replay_web.site.markdown import markdown
from replay_web.site.origin import share_origin
from schemas.messages import Message
from schemas.rules import PRESETS


def prepare_templates(app: Flask) -> None:
    app.jinja_loader = PrefixLoader(
        {name: FileSystemLoader(ROOT / name / "templates") for name in feature_names()}
    )
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "finalize": lambda value: say(value) if isinstance(value, Message) else value,
    }
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.filters.update(markdown=markdown, say=say)
    app.jinja_env.globals.update(
        _=lambda template, /, **values: say(Message(template, **values)),
        plural=lambda *forms, **values: say(Message.plural(*forms, **values)),
        asset=asset,
        assets_version=assets_version,
        card=card_html,
        describe_rules=describe_rules,
        icon=_icon,
        language=language,
        share_origin=share_origin,
        slot=_slot,
        url_with=_url_with,
        HOUSE_RULES=HOUSE_RULES,
        PRESET_LABELS=PRESET_LABELS,
        PRESETS=PRESETS,
    )


def _icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        asset("site/icons.svg"), name
    )


@pass_context
def _slot(context: Context, name: str, **values: Any) -> Markup:
    """What other features add at this place: each one's `templates/slots/NAME.html`."""
    paths = sorted(ROOT.glob(f"*/templates/slots/{name}.html"))
    templates = (f"{path.parents[2].name}/slots/{name}.html" for path in paths)
    variables = context.get_all() | values
    return Markup(
        "".join(current_app.jinja_env.get_template(t).render(variables) for t in templates)
    )


def _url_with(**changes: Any) -> str:
    """This page's query with some arguments changed, or dropped by None."""
    arguments = request.args.to_dict() | changes
    return "?" + urlencode({name: value for name, value in arguments.items() if value is not None})
