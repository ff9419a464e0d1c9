from flask import Blueprint, abort, render_template, request, url_for
from werkzeug.urls import uri_to_iri

from recorder.hands.groups import SENTENCES, characters_of
from replay_web.learn.trainer.api_models import DrillPage
from replay_web.learn.trainer.callouts import callouts
from replay_web.learn.trainer.card_memory import my_confusions, my_memory
from replay_web.learn.trainer.reports import best_scores, drill_link
from replay_web.learn.trainer.rounds import round_to_resume
from replay_web.platform.identity.visitor import user_id
from replay_web.ui.cards.pictures import DRAWN_URL, photographed
from replay_web.ui.my_table import my_table
from schemas.cards import CHARACTER, CHARACTERS, FACES, FLOWERED, PINYIN, WILD, is_red
from schemas.messages import Joined, Message
from tutorials.faces.features import PORTRAITS, differences, needs_gloss
from tutorials.trainer import wording
from tutorials.trainer.drills import DRILLS, REVIEW, Drill
from tutorials.trainer.questions import look_alikes

blueprint = Blueprint("trainer", __name__)


def _card_link(face: str) -> str:
    """With the face as it is written, not percent-encoded."""
    return uri_to_iri(url_for("trainer.portrait", face=face))


def _duel_link(one: str, other: str) -> str:
    return uri_to_iri(url_for("trainer.drill", name="duel", cards=f"{one},{other}"))


# One global, because macros and slots are rendered inside other features' pages.
_FOR_TEMPLATES = {
    "DRAWN_URL": DRAWN_URL,
    "DRILLS": DRILLS,
    "FACES": FACES,
    "PINYIN": PINYIN,
    "PORTRAITS": PORTRAITS,
    "REVIEW": REVIEW,
    "best_scores": lambda: best_scores(user_id()),
    "callouts": callouts,
    "card_link": _card_link,
    "differences": differences,
    "duel_link": _duel_link,
    "link": drill_link,
    "memory": my_memory,
    "needs_gloss": needs_gloss,
    "photographed": photographed,
    "wording": wording,
}
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(trainer=_FOR_TEMPLATES))

_SECTIONS = (
    (Message("Red cards"), [face for face in CHARACTERS if is_red(face)]),
    (Message("Black cards"), [face for face in CHARACTERS if not is_red(face)]),
    (Message("Flowered cards and the wild card"), [*FLOWERED, WILD]),
)
_GALLERY_ORDER = [face for _, faces in _SECTIONS for face in faces]


def drill_named(name: str) -> Drill:
    return REVIEW if name == REVIEW.id else DRILLS.get(name) or abort(404)


@blueprint.get("/learn/cards")
def gallery() -> str:
    return render_template("trainer/gallery.html", sections=_SECTIONS)


@blueprint.get("/learn/cards/<face>")
def portrait(face: str) -> str:
    if face not in FACES:
        abort(404)
    at = _GALLERY_ORDER.index(face)
    rules = my_table().rules
    setup, characters = rules.setup, characters_of(face, rules)
    return render_template(
        "trainer/portrait.html",
        face=face,
        before=_GALLERY_ORDER[at - 1],
        after=_GALLERY_ORDER[(at + 1) % len(_GALLERY_ORDER)],
        copies=setup.copies[face],
        jing=CHARACTER[face] in setup.jing,
        all_jing=Joined(setup.jing),
        wild=face == WILD,
        sentences=[sentence for sentence in SENTENCES if set(sentence) & set(characters)],
        character=CHARACTER[face],
        look_alikes=look_alikes(face),
    )


@blueprint.get("/learn/drills")
def drills() -> str:
    return render_template("trainer/drills.html", memory=my_memory(), confusions=my_confusions())


@blueprint.get("/learn/drills/<name>")
def drill(name: str) -> str:
    chosen, pair = drill_named(name), None
    if name == "duel" and "cards" in request.args:
        first, _, second = request.args["cards"].partition(",")
        if first == second or not {first, second} <= set(FACES):
            abort(404)
        pair = (first, second)
    left = round_to_resume(chosen, pair)
    data = DrillPage(
        drill=chosen.id, cards=pair, seconds=chosen.seconds, left=left.id if left else None
    )
    return render_template("trainer/drill.html", drill=chosen, data=data)
