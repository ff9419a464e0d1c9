"""A typed hand's pictures, and the title and preview of its link."""

from typing import NamedTuple

from flask import Blueprint, request

from recorder.game.position import name_side, position_view
from recorder.hands.groups import FULL_SIZE, Hand
from recorder.review import judge
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import score
from recorder.wording.house_rules import describe_rules
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.tools.calculator.api_models import HandQuestion, PositionQuestion
from replay_web.ui.hand_input import check_room
from replay_web.ui.pictures import PICTURES_PER_MINUTE, PictureLink, picture_link
from schemas.errors import HuapaiError
from schemas.events import Discard
from schemas.messages import Message
from schemas.rules import Rules
from tutorials.pictures.content import Pile
from tutorials.pictures.hands import count_picture, held_piles, name_win
from tutorials.pictures.positions import name_wall, question_picture, verdict_picture

blueprint = Blueprint("calculator_pictures", __name__)


@blueprint.post("/api/v1/hands/pictures/count")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def picture_of_count(body: HandQuestion) -> PictureLink:
    """A picture of up to 26 cards, with their 胡."""
    hand, _ = body.read(body.rules)
    check_room(hand, FULL_SIZE)
    return picture_link(count_picture(hand, body.rules, body.discard))


@blueprint.post("/api/v1/hands/pictures/question")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def picture_of_question(body: PositionQuestion) -> PictureLink:
    """A picture of the position before the throw, which does not say what was thrown."""
    position = body.position()
    seen = position_view(position)
    # A view shares out the cards of no stated seat, as if the seats had thrown them.
    told = [position.discards, *(side.discards for side in position.others)]
    seen = seen._replace(discards=(*told, *[()] * (body.rules.seats - len(told))))
    others = (name_side(place, body.rules) for place in range(1, body.rules.seats))
    facts = [] if body.wall is None else [name_wall(seen)]
    return picture_link(
        question_picture(seen, [Message("Own side"), *others], facts, position.seen)
    )


@blueprint.post("/api/v1/hands/pictures/verdict")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def picture_of_verdict(body: PositionQuestion) -> PictureLink:
    """A picture of the coach's verdict on the throw, or else of its own move."""
    position = body.position()
    judgement = judge(position_view(position))
    if position.threw:
        verdict = judgement.verdict(Discard(seat=0, card=position.threw))
    else:
        hint = judgement.hint()
        verdict = judgement.verdict(hint.action)._replace(plans=hint.plans)
    return picture_link(verdict_picture(judgement.view, verdict, None))


def name_hand(hand: Hand, rules: Rules, on_discard: str | None, after_dui: bool) -> Message:
    """A title for the hand's page. It never says which card to throw."""
    if hand.size < FULL_SIZE:
        return Message("A hand with {hu} 胡 so far", hu=count_so_far(hand, rules).tally.hu)
    result = score(hand, rules, on_discard)
    if result.wins and not after_dui:
        return Message("This hand wins: {worth}", worth=name_win(result))
    return Message("Which would you throw?")


class HandPreview(NamedTuple):
    title: Message
    description: Message
    hand: list[Pile]


def hand_preview(rules: Rules) -> HandPreview | None:
    """For the hand in the page's address. None without one that can be read."""
    asked = request.args
    try:
        question = HandQuestion(hand=asked.get("hand", ""), on_discard=asked.get("on_discard"))
        question = question.model_copy(update={"rules": rules})
        hand, _ = question.read(rules)
        check_room(hand, FULL_SIZE)
        title = name_hand(hand, rules, question.discard, "after_dui" in asked)
    except HuapaiError:
        return None
    about = Message("A hand of 花牌, counted group by group. {rules}", rules=describe_rules(rules))
    return HandPreview(title, about, held_piles(hand, rules)) if hand.size else None
