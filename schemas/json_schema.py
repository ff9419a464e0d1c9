"""The JSON Schemas, generated from the models. `python -m schemas.json_schema` rewrites them."""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Final

from schemas.reading import Json

MODELS: Final = {
    "record": "schemas.record:Record",
    "lesson": "schemas.lesson:Lesson",
    "deck": "schemas.deck:Deck",
}


def schema_text(name: str) -> str:
    schema: Json = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= name_generics(resolve_name(MODELS[name]).model_json_schema())
    return json.dumps(schema, ensure_ascii=False, indent=2) + "\n"


def name_generics(schema: Json) -> Json:
    """Key generic models by title. pydantic's keys spell its internals, which change with it."""
    text = json.dumps(schema)
    for key, definition in schema.get("$defs", {}).items():
        if key.endswith("_"):
            text = text.replace(f'{key}"', f'{definition["title"]}"')
    renamed: Json = json.loads(text)
    return renamed


def schema_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.schema.json")


if __name__ == "__main__":
    for name in MODELS:
        schema_path(name).write_text(schema_text(name), encoding="utf-8")
