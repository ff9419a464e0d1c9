import json

import jsonschema
import pytest

from schemas.json_schema import MODELS, schema_path, schema_text


@pytest.mark.parametrize("name", MODELS)
def test_the_committed_schema_is_the_models(name):
    committed = schema_path(name).read_text(encoding="utf-8")
    assert committed == schema_text(name), "run: python -m schemas.json_schema"
    jsonschema.Draft202012Validator.check_schema(json.loads(committed))
