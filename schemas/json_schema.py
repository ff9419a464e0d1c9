"""The JSON Schemas, generated from the models. `python -m schemas.json_schema` rewrites them."""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Final

MODELS: Final = {
    "record": "schemas.record:Record",
    "lesson": "schemas.lesson:Lesson",
    "deck": "schemas.deck:Deck",
}


def schema_text(name: str) -> str:
    schema: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= resolve_name(MODELS[name]).model_json_schema()
    text = json.dumps(schema, ensure_ascii=False, indent=2) + "\n"
    # pydantic spells a generic model's key from its internals, which change between releases.
    for key, definition in schema["$defs"].items():
        if key.endswith("_"):
            text = text.replace(f'{key}"', f'{definition["title"]}"')
    return text


def schema_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.schema.json")


if __name__ == "__main__":
    for name in MODELS:
        schema_path(name).write_text(schema_text(name), encoding="utf-8")
