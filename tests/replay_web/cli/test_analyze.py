import json

import pytest

READY = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二三四 可"


def test_json_has_the_waits_less_the_seen_cards(huapai):
    found = json.loads(huapai("analyze", "--json", "--seen", "知知知知 礼", READY).stdout)
    assert (found["shape_distance"], found["distance"], found["discards"]) == (1, 1, [])
    assert found["waits"] == [
        {"card": "可", "left": 3, "hu": 20},
        {"card": "礼", "left": 3, "hu": 19},
    ]


def test_a_bad_line_does_not_stop_the_rest(huapai):
    done = huapai("analyze", "--rule", "min_hu=20", "-", input=f"上大\n{READY} 孔\n")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert good["rules"]["jing"] == "three"
    assert done.returncode == 1 and "25 / 26" in bad["error"]
    assert good["distance"] == good["discards"][0]["distance"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((READY,), ["1 card from a win", "Waiting for", "Nearest winning hands", "[知]"]),
        ((READY, "孔", "--lang", "zh"), ["离和牌还差 1 张", "听牌", "最近的和牌牌型"]),
        ((READY, "知"), ["19 胡 wins 1 point", "wins as it is"]),
    ],
)
def test_the_report_for_people(huapai, arguments, words):
    report = huapai("analyze", *arguments).stdout
    assert [word for word in words if word not in report] == []


def test_too_many_seen_cards_are_refused(huapai):
    done = huapai("analyze", "--seen", "花五花五", READY)
    assert (done.returncode, done.stdout) == (1, "")
    assert "3 of 花五" in done.stderr
