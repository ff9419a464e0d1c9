"""What static/step.js sends, from a lesson or from practice."""

from pydantic import BaseModel, JsonValue

from replay_web.platform.http.requests import json_body
from schemas import limits
from schemas.events import Count


class _Answer(BaseModel):
    answer: JsonValue = None


class _Hint(BaseModel):
    number: Count = 0


def sent_answer() -> JsonValue:
    return json_body(_Answer, limits.ANSWER_BYTES).answer


def sent_hint_number() -> int:
    return json_body(_Hint).number
