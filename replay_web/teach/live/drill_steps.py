"""A round of a card drill as a lesson's steps, the same for the whole room."""

from random import Random
from typing import Any

from replay_web.platform.storage.columns import now
from replay_web.teach.live.wording import in_both_languages
from schemas.cards import CHARACTER, FACES
from schemas.messages import Message
from tutorials.trainer.drills import Drill
from tutorials.trainer.memory import Memory
from tutorials.trainer.questions import Question
from tutorials.trainer.rounds import LENGTH, Answered, next_question, plan_round


def drill_steps(drill: Drill, random: Random) -> list[dict[str, Any]]:
    """The ids are random, since a step's id sets the order of its options."""
    plan = plan_round(drill, Memory({}, now(), now()), (), random)
    if drill.id not in ("duel", "kind"):
        plan.faces, plan.meet = random.sample(FACES, LENGTH), []
    history: list[Answered] = []
    steps, last = [], None
    for _ in range(LENGTH):
        last = next_question(plan, history, last, random)
        history.append(Answered(last.face, last.answer, True))
        steps.append({"id": f"{random.getrandbits(64):x}", **_step(last)})
    return steps


def _step(question: Question) -> dict[str, Any]:
    face = question.face
    if question.asks == "colour":
        colours = {"red": Message("Red"), "black": Message("Black")}
        return {
            "kind": "choice",
            "text": in_both_languages(Message("Is {card} red or black?", card=face)),
            "options": [
                {"text": in_both_languages(label), "right": colour == question.answer}
                for colour, label in colours.items()
            ],
            "explanation": in_both_languages(f"[[{face}]]"),
        }
    twins = [CHARACTER[face], f"花{CHARACTER[face]}"]
    return {
        "kind": "find_card" if question.asks == "find" else "name_card",
        "card": face,
        "options": twins if question.asks == "flower" else question.options,
        "tip": question.pictures[0].view != "whole",
    }
