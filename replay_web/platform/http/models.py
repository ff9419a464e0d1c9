"""The bases of the API's models, and the types of field that they share."""

from datetime import datetime
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer
from pydantic.json_schema import SkipJsonSchema

from schemas.errors import UnreadableError
from schemas.events import is_none
from schemas.messages import Message
from schemas.rules import Rules, choose_rules

Value = TypeVar("Value")


class Body(BaseModel):
    """A request's JSON body or its query. Fields that it does not know are ignored."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Answer(BaseModel):
    """What a route answers with, or a page embeds for its scripts."""

    model_config = ConfigDict(
        use_attribute_docstrings=True, serialize_by_alias=True, validate_by_name=True
    )


class Created(Answer):
    """The id of what a request made."""

    id: str


#: Words for the reader: a message, which is sent in their language, or a user's own text.
Text = Message | str
#: ISO 8601, with the zone always as an offset.
Time = Annotated[datetime, PlainSerializer(datetime.isoformat, str, when_used="json")]
#: Left out of the JSON when it is None, where any other None is written as null.
Omittable = Annotated[Value | SkipJsonSchema[None], Field(exclude_if=is_none)]
#: Only for our own pages: the OpenAPI document marks it `x-internal`, and it may change.
Internal = Annotated[Value, Field(json_schema_extra={"x-internal": True})]


class RuleChoices(Rules):
    """Any house rules, and an optional preset that they change."""

    preset: str = "source"


def _chosen(value: Any) -> Rules:
    if isinstance(value, Rules):
        return value
    if not isinstance(value, dict | None):
        raise UnreadableError(Message("The rules should be an object of names and values."))
    return choose_rules(value or {})


#: A body's `rules`.
ChosenRules = Annotated[Rules, BeforeValidator(_chosen, json_schema_input_type=RuleChoices | None)]


class AllRules(Rules):
    """House rules as an answer gives them: every one, each with its value."""

    model_config = ConfigDict(json_schema_extra={"required": list(Rules.model_fields)})


#: An answer's `rules`.
StatedRules = Annotated[
    Rules,
    BeforeValidator(lambda rules: rules, json_schema_input_type=AllRules),
    PlainSerializer(lambda rules: rules.model_dump() | rules.stated),
]


def _whole_number(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


#: A number in a query. Anything else there counts as not given.
QueryNumber = Annotated[int | None, BeforeValidator(_whole_number)]
