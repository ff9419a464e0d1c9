"""A lesson and a step as fields of the API's models.

A step's `replies` are generic models, which pydantic names after its own internals. The OpenAPI
document refuses such names, so these fields write each reply's schema out in place.
"""

from typing import Annotated

from pydantic import GetJsonSchemaHandler
from pydantic_core import CoreSchema

from schemas.lesson import Lesson
from schemas.lesson_steps import Step
from schemas.reading import Json


class _InlineReplies:
    def __get_pydantic_json_schema__(self, core: CoreSchema, handler: GetJsonSchemaHandler) -> Json:
        schema, resolve = handler(core), handler.resolve_ref_schema
        step = schema if "oneOf" in schema else resolve(schema)["properties"]["steps"]["items"]
        for kind in step["oneOf"]:
            if replies := resolve(kind)["properties"].get("replies"):
                replies["items"] = resolve(replies["items"])
        return schema


LessonField = Annotated[Lesson, _InlineReplies()]
StepField = Annotated[Step, _InlineReplies()]
