from flask import Blueprint, render_template, request

from recorder.hands.groups import KIND_NAMES
from recorder.wording.score_text import ladder
from replay_web.tools.rulebook import examples
from schemas.rules import choose_rules
from tutorials.glossary import GLOSSARY
from tutorials.set_hu_table import set_table

blueprint = Blueprint("rulebook", __name__)


@blueprint.get("/rules")
def page() -> str:
    preset = request.args.get("preset", "source")
    rules = choose_rules({"preset": preset})
    return render_template(
        "rulebook/rules.html",
        preset=preset,
        hands=examples.hands(rules),
        sentences=examples.sentences(rules),
        groups=examples.groups(rules),
        differences=examples.differences(),
        sets={KIND_NAMES[kind]: values for kind, values in set_table(rules).items()},
        ladder=ladder(rules.min_hu, rules),
        glossary=GLOSSARY,
        KIND_NAMES=KIND_NAMES,
    )
