"""Scripts, styles and templates keep to the layers that import-linter holds Python to."""

import re
import tomllib

import pytest

from replay_web.app import FEATURES
from schemas.messages import ROOT

CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
#: By package, the line of its contract on which each of its parts stands, the highest first.
LINES = {
    contract["containers"][0]: {
        part: line for line, parts in enumerate(contract["layers"]) for part in parts.split(" | ")
    }
    for contract in CONTRACTS["contracts"]
    if "containers" in contract
}
BY_NAME = {feature.name: feature for feature in FEATURES}
RELATIVE_PATH = re.compile(r"""["'(](\.\.?/[^"')]+)""")
#: A template or an asset, such as "ui/base.html".
NAMED_FILE = re.compile(r"""["'](\w+)/[\w/]*(?:\.(?:html|css|js|svg))?["']""")


def may_use(user, used):
    """Whether one feature is the other, or lies above it."""
    ours, theirs = user.package.split("."), used.package.split(".")
    for depth, (our, their) in enumerate(zip(ours, theirs, strict=False)):
        if our != their:
            lines = LINES[".".join(ours[:depth])]
            return lines[our] < lines[their]
    return True


def features_used(path, text):
    if path.suffix == ".html":
        return [BY_NAME[name] for name in NAMED_FILE.findall(text) if name in BY_NAME]
    targets = [(path.parent / target).resolve() for target in RELATIVE_PATH.findall(text)]
    return [f for f in FEATURES if any(target.is_relative_to(f.folder) for target in targets)]


def breaches(feature, path, text):
    return [used.name for used in features_used(path, text) if not may_use(feature, used)]


def files_of(feature, *suffixes):
    return [path for path in sorted(feature.folder.rglob("*")) if path.suffix in suffixes]


@pytest.mark.parametrize("name", BY_NAME)
def test_a_feature_uses_only_those_below_it(name):
    feature = BY_NAME[name]
    found = {
        path.name: breaches(feature, path, path.read_text("utf-8"))
        for path in files_of(feature, ".js", ".css", ".html")
    }
    assert found and not any(found.values()), found


@pytest.mark.parametrize(
    ("name", "file", "text", "wrong"),
    [
        ("ui", "static/a.js", 'import { a } from "../../games/viewer/static/replay.js";', "viewer"),
        ("table", "static/a.js", 'await import("../../review/static/panel.js");', "review"),
        ("library", "static/a.css", "@import url(../../viewer/static/viewer.css);", "viewer"),
        ("lessons", "templates/a.html", '{% from "classes/macros.html" import a %}', "classes"),
        ("decks", "templates/a.html", "{{ asset('scorepad/pad.js') }}", "scorepad"),
    ],
)
def test_a_use_against_the_layers_is_found(name, file, text, wrong):
    assert breaches(BY_NAME[name], BY_NAME[name].folder / file, text) == [wrong]


def test_every_folder_with_routes_is_a_listed_feature():
    folders = {path.parent for path in (ROOT / "replay_web").rglob("*routes.py")}
    assert [f for f in folders if not any(f.is_relative_to(e.folder) for e in FEATURES)] == []


def test_every_blueprint_is_registered(app):
    sources = (path.read_text("utf-8") for f in FEATURES for path in files_of(f, ".py"))
    assert set(re.findall(r'Blueprint\("(\w+)"', "".join(sources))) == set(app.blueprints)


def test_templates_make_their_addresses_from_routes_that_exist(app):
    text = "".join(path.read_text("utf-8") for f in FEATURES for path in files_of(f, ".html"))
    assert re.findall(r"""(?:=|(?<!split)\(|, |or |else )["']/(?:[a-z][^"']*)?["']""", text) == []
    assert set(re.findall(r"""url_for\(["']([\w.]+)""", text)) <= set(app.view_functions)


def test_scripts_write_and_leave_only_in_the_ways_that_guard_against_doing_it_twice():
    direct = re.compile(r"location\.(?:assign|replace|reload|href =)|(?<![\w#.])fetch\(|sendBeacon")
    scripts = (path for feature in FEATURES for path in files_of(feature, ".js"))
    # A download stays on its page, and the class page and a picture are fetched only to be read.
    allowed = {"api.js", "pictures.js", "taps.js", "lesson_form.js", "class.js"}
    assert {path.name for path in scripts if direct.search(path.read_text("utf-8"))} <= allowed
