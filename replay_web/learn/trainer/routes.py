from flask import Blueprint, abort, render_template, request

from recorder.hands.groups import SENTENCES
from replay_web.learn.trainer.drilling import round_to_resume
from replay_web.learn.trainer.marks import marks
from replay_web.learn.trainer.progress import my_confusions, my_memory
from replay_web.learn.trainer.reports import best_scores, drill_link
from replay_web.platform.identity.visitor import user_id
from replay_web.ui.cards.pictures import DRAWN_URL, photographed
from schemas.cards import CHARACTER, CHARACTERS, COPIES, FACES, FLOWERED, JING, PINYIN, WILD, is_red
from schemas.messages import Message
from tutorials.faces.features import PORTRAITS, differences
from tutorials.trainer import wording
from tutorials.trainer.drills import DRILLS, REVIEW, Drill
from tutorials.trainer.questions import look_alikes

blueprint = Blueprint("trainer", __name__)
# One global, because macros and slots are rendered inside other features' pages.
_FOR_TEMPLATES = {
    "DRAWN_URL": DRAWN_URL,
    "DRILLS": DRILLS,
    "FACES": FACES,
    "PINYIN": PINYIN,
    "PORTRAITS": PORTRAITS,
    "REVIEW": REVIEW,
    "best_scores": lambda: best_scores(user_id()),
    "differences": differences,
    "link": drill_link,
    "marks": marks,
    "memory": my_memory,
    "photographed": photographed,
    "wording": wording,
}
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(trainer=_FOR_TEMPLATES))

_SHELVES = (
    (Message("Red cards"), [face for face in CHARACTERS if is_red(face)]),
    (Message("Black cards"), [face for face in CHARACTERS if not is_red(face)]),
    (Message("Flowered cards and the wild card"), [*FLOWERED, WILD]),
)
_SHELVED = [face for _, faces in _SHELVES for face in faces]


def drill_named(name: str) -> Drill:
    return REVIEW if name == REVIEW.id else DRILLS.get(name) or abort(404)


@blueprint.get("/learn/cards")
def gallery() -> str:
    return render_template("trainer/gallery.html", shelves=_SHELVES)


@blueprint.get("/learn/cards/<face>")
def portrait(face: str) -> str:
    if face not in FACES:
        abort(404)
    at = _SHELVED.index(face)
    characters = JING if face == WILD else (CHARACTER[face],)
    return render_template(
        "trainer/portrait.html",
        face=face,
        before=_SHELVED[at - 1],
        after=_SHELVED[(at + 1) % len(_SHELVED)],
        copies=COPIES[face],
        jing=CHARACTER[face] in JING,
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
    return render_template("trainer/drill.html", drill=chosen, pair=pair, left=left)
