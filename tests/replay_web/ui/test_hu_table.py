"""The 胡 table that pages open."""

import re

import pytest


def table(client, **rules):
    html = client.post("/api/v1/rules/hu-table", json={"rules": rules}).json["html"]
    return " ".join(re.sub("<[^>]+>", " ", html).split())


@pytest.mark.parametrize(
    ("rules", "shown", "absent"),
    [
        ({}, "坎 3 in hand 2 1 2 3 5 6 7 8 –", "discard"),
        ({}, "Each 花三, 花五, 花七, 别杠 2 Each 花乙, 花九 1", "scores most"),
        ({"preset": "common"}, "招 4 claimed 4 2 3 4 – 12 14 18 24", "held most"),
        ({"preset": "five_jing"}, "Each 乙, 三, 五, 七, 九 1", "black 对"),
        ({"wilds": 0, "min_hu": 11}, "11 胡 is 1 point", "flowered 精"),
    ],
)
def test_it_follows_the_rules(client, rules, shown, absent):
    text = table(client, **rules)
    assert shown in text and absent not in text
