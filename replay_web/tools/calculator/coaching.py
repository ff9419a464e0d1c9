"""The coach's verdict on one position, in the review's words."""

from flask import abort

from recorder.game.position import Position, position_view
from recorder.game.view import View
from recorder.review import judge
from recorder.review.plan_json import plans_json
from recorder.review.report import candidate_json, explain_stakes
from recorder.wording.match_options import describe_paying
from replay_web.tools.calculator.api_models import JudgedPosition
from schemas.events import Discard, Win
from schemas.messages import Joined, Message


def judge_position(position: Position, rank: int | None) -> JudgedPosition:
    """The verdict on the candidate of that rank, or else on the throw, or else on the best move."""
    view = position_view(position)
    judgement = judge(view)
    candidates = judgement.candidates
    if rank is not None and rank >= len(candidates):
        abort(404)
    thrown = Discard(seat=0, card=position.threw) if position.threw else None
    action = candidates[rank].action if rank is not None else thrown or judgement.hint().action
    verdict = judgement.verdict(action)
    return JudgedPosition(
        candidates=[candidate_json(each, judgement.best) for each in candidates],
        judged=candidates.index(verdict.candidate),
        grade=verdict.grade,
        loss=verdict.loss,
        reason=verdict.text,
        plans=plans_json(verdict.plans if thrown or rank is not None else judgement.hint().plans),
        assumed=Joined(
            [*_assumptions(position, view), *explain_stakes(view.paying, judgement.best.unit)],
            "sentences",
        ),
    )


def _assumptions(position: Position, view: View) -> list[Message]:
    said = []
    if position.is_after_throw:
        said.append(Message("You held these 25 cards and {card}.", card=position.threw))
    if position.after_dui:
        said.append(Message("You had just claimed a 对, so you could not win."))
    elif any(isinstance(action, Win) for action in view.actions):
        said.append(Message("Your last card is taken to have been drawn, so you could win."))
    if position.wall is None:
        said.append(
            Message(
                "The wall is taken to have {n} cards: all that the hands and the table leave.",
                n=view.wall_count,
            )
        )
    else:
        said.append(Message("Cards left in the wall: {n}.", n=view.wall_count))
    if position.seen:
        said.append(Message("The seen cards count as discards, shared evenly among the seats."))
    elif not position.on_table:
        said.append(Message("No discards are entered, so none counts as gone."))
    paying = describe_paying(view.paying, view.rules.win_on_discard)
    return [*said, Message("At this table {paying}.", paying=paying)]
