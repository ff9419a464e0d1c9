"""Lessons and drills share one memory of the cards."""

from tests.replay_web.learn.lessons.test_lesson_routes import answer, shared

SHOW = {"id": "show", "kind": "text", "cards": ["上", "大", "人", "可"]}
ASK = [
    {"id": name, "kind": "name_card", "card": card, "options": ["十"]}
    for name, card in (("shang", "上"), ("da", "大"), ("ren", "人"))
]


def in_drills(client):
    cards = client.get("/api/v1/drills").json["cards"]
    return {each["face"]: (each["level"], each["due"]) for each in cards if each["level"] != "new"}


def test_the_drills_know_what_a_lesson_showed_and_asked(client):
    url = shared(client, SHOW, *ASK)
    client.put(f"{url}/steps/show", json={"read": True})
    met = dict.fromkeys("上大人可", ("learning", True))
    assert in_drills(client) == met

    answer(client, url, "shang", "上")
    answer(client, url, "da", "十")
    answer(client, url, "da", "大")
    client.post(f"{url}/steps/ren/hint", json={"number": 0})
    answer(client, url, "ren", "人")
    assert in_drills(client) == met | {"上": ("known", False)}
    assert client.get(f"{url}/progress").json["cards_known"] == 1
    assert client.get(f"{url}/progress").json["cards_met"] == 4
    assert client.get(f"{url}/steps/show").json["known"] == ["上"]

    # Reading it again forgets nothing, and a card just corrected is not yet known.
    client.put(f"{url}/steps/show", json={"read": True})
    seed = client.get(f"{url}/progress").json["steps"][2]["again"]
    client.post(f"{url}/steps/da/answer?again={seed}", json={"answer": "大"})
    assert in_drills(client) == met | {"上": ("known", False), "大": ("learning", False)}


def test_a_miss_in_a_later_lesson_brings_a_card_back(client):
    answer(client, shared(client, *ASK), "shang", "上")
    answer(client, shared(client, *ASK), "shang", "十")
    assert in_drills(client) == {"上": ("learning", True)}
