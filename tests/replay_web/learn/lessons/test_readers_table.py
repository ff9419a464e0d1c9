"""What lessons, the gallery and the printed sheets say to a reader whose table differs."""

from tests.tutorials.paper.samples import text_of


def test_the_course_keeps_its_rules_and_says_where_the_readers_differ(client):
    assert "Your table differs" not in client.get("/learn/lessons/winning").text
    before = client.get("/api/v1/lessons/winning").text
    client.put("/api/v1/my-table", json={"rules": {"min_hu": 21, "seats": 2}})
    page = client.get("/learn/lessons/winning").text
    assert "At your table: 21 胡 to win" in page and "two players" not in page
    assert "Your table differs" not in client.get("/learn/lessons/sentences").text
    assert client.get("/api/v1/lessons/winning").text == before


def test_the_gallery_and_the_sheet_follow_my_table(client):
    assert "It is a 精" not in client.get("/learn/cards/九").text
    client.put("/api/v1/my-table", json={"rules": {"jing": "five", "wilds": 0}})
    assert "It is a 精" in client.get("/learn/cards/九").text
    assert "plays without this card" in client.get("/learn/cards/别杠").text
    sheet = "/teach/print/scoring-sheet.pdf"
    assert "no 别杠" in text_of(client.get(sheet).data)
    assert "no 别杠" not in text_of(client.get(f"{sheet}?preset=source").data)
