"""The JSON Schemas, generated from the models. `python -m schemas.json_schema` rewrites them."""

import json
from pathlib import Path
from pkgutil import resolve_name
from typing import Final

MODELS: Final = {
    "record": "schemas.record:Record",
    "lesson": "schemas.lesson:Lesson",
    "deck": "schemas.deck:Deck",
}


def schema_text(name: str) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= resolve_name(MODELS[name]).model_json_schema()
    return json.dumps(schema, ensure_ascii=False, indent=2) + "\n"


def schema_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.schema.json")


if __name__ == "__main__":
    for name in MODELS:
        schema_path(name).write_text(schema_text(name), encoding="utf-8")
