"""The facts that a release keeps of its answers, and how today's answers are held against them.

A line of `tests/releases/N/answers/AREA.jsonl` is one question and its facts. `same` has values
that must stay, and `types` has fields that must stay with their JSON type. What is in neither, such
as wording or the coach's figures, is free to change, and answers may gain fields.

A field is named by its path, with dots. `*` is each item of a list or an object, and `@card` is
each item of a list by its `card`, in any order. A path that ends in `?` may be null or have no
items, because that is up to chance or to a bot.

A later release adds its new questions at the end of their areas, and changes none that is there.
`tests/new_release.py` records its answers.
"""

import json
import os
from collections import Counter
from pathlib import Path

RELEASES = Path(__file__).parents[1] / "releases"
#: What a release refused and a later one offers, with the facts that now hold in its place.
NOW_OFFERED = {"record --out out --bots greedy,greedy": {"(exit)": 0}}
JSON_TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def under(parent, paths):
    return " ".join(f"{parent}.{path}" for path in paths.split())


def includes(found, kept):
    """Whether two JSON values are the same, but for fields that `found` has gained."""
    if isinstance(kept, dict) and isinstance(found, dict):
        return all(name in found and includes(found[name], kept[name]) for name in kept)
    if isinstance(kept, list) and isinstance(found, list):
        return len(found) == len(kept) and all(map(includes, found, kept))
    return _equal(found, kept)


def _equal(found, kept):
    """Stricter than `==`, to which true is 1."""
    return json.dumps(found, sort_keys=True) == json.dumps(kept, sort_keys=True)


def _pick(value, steps, leaves):
    if not steps:
        leaves.append(value)
        return value
    step, *rest = steps
    if step.startswith("@"):
        return {str(item[step[1:]]): _pick(item, rest, leaves) for item in value}
    if step == "*":
        items = value.values() if isinstance(value, dict) else value
        return [_pick(item, rest, leaves) for item in items]
    return _pick(value[int(step) if isinstance(value, list) else step], rest, leaves)


def _read(question, answer, path):
    """What is at a path, and the JSON types at its ends."""
    leaves = []
    try:
        value = _pick(answer, path.rstrip("?").split("."), leaves)
    except (LookupError, TypeError, ValueError):
        raise AssertionError(f"{question} has no {path}: {answer!r:.600}") from None
    types = {JSON_TYPES[type(leaf)] for leaf in leaves}
    return value, sorted(types - {"null"} if path.endswith("?") else types)


class Transcript:
    """The questions of one area, with the facts of their answers."""

    def __init__(self, area):
        self.area, self.lines, self._asked = area, {}, Counter()

    def note(self, question, answer=None, same="", types="", facts=None):
        self._asked[question] += 1
        if self._asked[question] > 1:
            question += f" #{self._asked[question]}"
        values = {path: _read(question, answer, path)[0] for path in same.split()}
        self.lines[question] = {
            "ask": question,
            "same": (facts or {}) | values,
            "types": {path: _read(question, answer, path)[1] for path in types.split()},
        }

    def check(self):
        """Fails with every fact of any release that is no longer true."""
        name = f"answers/{self.area}.jsonl"
        if release := os.environ.get("RECORD_RELEASE"):
            self._record(RELEASES / release / name)
        files = sorted(RELEASES.glob(f"*/{name}"))
        assert files, f"No release has {name}"
        broken = [
            f"release {file.parents[1].name}, {kept['ask']}: {fault}"
            for file in files
            for kept in map(json.loads, file.read_text("utf-8").splitlines())
            for fault in self._faults(kept)
        ]
        assert not broken, "\n".join(broken)

    def _record(self, path):
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            for line in self.lines.values():
                print(json.dumps(line, ensure_ascii=False), file=file)

    def _faults(self, kept):
        line = self.lines.get(kept["ask"])
        if line is None:
            yield "is no longer asked"
            return
        kept["same"] |= NOW_OFFERED.get(kept["ask"], {})
        for part in ("same", "types"):
            for path, was in kept[part].items():
                now = line[part].get(path, "(absent)")
                if path.endswith("?") and path in line[part] and not (was and now):
                    continue
                if not _equal(now, was):
                    yield f"{path} was {was}, and is {now}"
