"""Every route, given wrong values beside real ids, answers with a refusal and never a 500."""

import re
from random import Random

import pytest

from tests.club import found_club

ODD = [None, True, -1, 1.5, 2**31, 10**30, "", " ", "\0", "上" * 300, "<b>", [], [[]], {}, {"a": 1}]
ODD += [0, 1, "上", "greedy", "lesson", ["上"], ["human"] * 3, "9999-12-31T23:59:59-12:00"]
FIELDS = """
access action after answer ask bot bots branch cards code corners deal deck deleted draft due_at
drill edit event game games hand help highlights kind lesson lessons level most ms name number
on_discard option parent photo piles place players record revision rounds rules seat seats seed seen
shared step summary text title topic version was
""".split()
ARGUMENTS = """
after backs before cards code hand lesson min_hu on_discard path preset q result review revision
rules seat seen show since sort step utc_offset variation version width
""".split()


def addresses(rule, ids, chance):
    """The route with the club's own id where one fits, and with odd values in its other places."""
    own = next((ids[part] for part in rule.rule.split("/") if part in ids), None)
    for odd in ("1", "上", "%00", str(10**30)):
        values = iter([own] if own and chance.random() < 0.9 else [])
        yield re.sub("<[^>]+>", lambda _: next(values, odd), rule.rule)  # noqa: B023


@pytest.mark.both_databases
def test_no_route_fails(app, new_client, monkeypatch):
    club, chance, failures = found_club(app, new_client, monkeypatch), Random(1), []
    ids = dict(path.split("/")[-2:] for path in club.paths.values())
    ids["play"] = ids["tables"]
    routes = [(m, rule) for rule in app.url_map.iter_rules() for m in sorted(rule.methods)]
    for method, rule in sorted(routes, key=lambda route: route[0] == "DELETE"):
        if method in ("HEAD", "OPTIONS") or "/account" in rule.rule:
            continue
        for address in addresses(rule, ids, chance):
            query = {name: str(chance.choice(ODD)) for name in chance.sample(ARGUMENTS, 12)}
            same = chance.choice(ODD)
            body = {name: chance.choice([same, *ODD]) for name in chance.sample(FIELDS, 12)}
            body = None if method == "GET" else chance.choice([body, body, {}, same])
            try:
                club.teacher.open(address, method=method, query_string=query, json=body).close()
            except Exception as error:  # Under test, the app raises in place of a 500.
                failures.append((method, address, query, body, repr(error)[:200]))
    assert failures == []
