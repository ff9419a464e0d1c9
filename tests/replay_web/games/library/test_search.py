import pytest

from replay_web.games.library import search
from tests.games import add, broken, game

pytestmark = pytest.mark.both_databases


def page(client, **query):
    return client.get("/api/v1/records", query_string=query).json


def titles(client, **query):
    return [each["title"] for each in page(client, **query)["records"]]


@pytest.fixture(params=["by the terms' index", "by the sort's index"])
def either_plan(request, monkeypatch):
    if request.param == "by the sort's index":
        monkeypatch.setattr(search, "COUNT_LIMIT", 0)


def test_search_and_filters(client, either_plan):
    people = [{"name": name} for name in ("东家", "Café", "🐱")]
    add(client, game(title="周五夜场第12局", players=people, played_at="2026-01-03"))
    add(client, game(2, title="Club NIGHT 100%", played_at="2026-01-02"))
    add(client, game(3, title="夜宵", played_at="2026-01-01", notes=[{"event": 0, "text": "x"}]))
    add(client, broken(title="坏", played_at="2025-01-01", rules={"min_hu": 20}))
    night, club, snack, bad = titles(client)
    for query, found in {
        "夜": [night, snack],
        "五夜场": [night],
        "夜场　东": [night],
        "第１２局": [night],
        "周夜": [],
        "cafe": [night],
        "🐱": [night],
        "nig CLUB": [club],
        "贪心": [club, snack, bad],
        "阿江": [club, snack, bad],
        "%": [],
        "_": [],
        "#win#": [],
        "' OR 1=1 --\0": [],
    }.items():
        assert titles(client, q=query) == found, query
    assert titles(client, result="win", sort="hu") == [club, snack, night]
    assert titles(client, rules="common") == titles(client, show="annotated") == [snack]
    assert titles(client, rules="custom") == [bad]
    assert titles(client, q="夜", rules="source") == [night]


def test_pages_cover_every_game_once_in_both_directions(client, monkeypatch, either_plan):
    monkeypatch.setattr(search, "PAGE_SIZE", 3)
    # Equal dates and equal 胡 fall across the pages' edges.
    ids = [add(client, game(n % 2 + 1, title=f"局{n}", played_at="2026-01-01")) for n in range(8)]
    for sort in ("newest", "oldest", "added", "hu"):
        pages = [page(client, sort=sort, q="局")]
        while pages[-1]["after"]:
            pages.append(page(client, sort=sort, q="局", after=pages[-1]["after"]))
        seen = [each["id"] for one in pages for each in one["records"]]
        assert len(pages) == 3 and sorted(seen) == sorted(ids)
        assert sort != "added" or seen == ids[::-1]
        back = [page(client, sort=sort, q="局", before=one["before"]) for one in pages[1:]]
        assert back == pages[:-1]
    assert page(client, after="gone") == page(client)


def test_a_wrong_query_is_named(client):
    assert "sort=best is not one of newest" in page(client, sort="best")["error"]["message"]
    assert page(client, q="长" * 201)["error"]["code"] == "too_large"
