"""The HTTP API and the pages answer as in every release. transcript.py says how to record one."""

import json
import re

import pytest

from tests.compatibility.scenario import AREAS
from tests.compatibility.transcript import RELEASES
from tests.compatibility.visitors import API, Visit, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.mark.parametrize("area", AREAS)
def test_the_answers_are_kept(server, area):
    visit = Visit(server, f"http-{area}")
    AREAS[area](visit)
    visit.transcript.check()


def route_of(question, routes):
    """Of the routes that fit, the one with the fewest variable parts."""
    request = re.split(r"\?| #", question)[0].replace(" ", f" {API}", 1)
    fitting = [route for route in routes if re.fullmatch(re.sub("<.*?>", "[^/]+", route), request)]
    return min(fitting, key=lambda route: route.count("<"), default=None)


@pytest.mark.parametrize("release", sorted(path.parent.name for path in RELEASES.glob("*/answers")))
def test_every_route_of_the_release_has_a_kept_success(release):
    routes = (RELEASES / release / "routes.txt").read_text("utf-8").splitlines()
    reached = {
        route_of(line["ask"], routes)
        for file in (RELEASES / release).glob("answers/http-*.jsonl")
        for line in map(json.loads, file.read_text("utf-8").splitlines())
        if line["same"]["(status)"] < 300
    }
    assert routes
    assert not set(routes) - reached
