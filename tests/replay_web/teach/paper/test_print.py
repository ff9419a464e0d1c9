"""Who gets which PDF, and with which options."""

import base64
import io
import re

import pytest
from PIL import Image

from replay_web.teach.paper import routes
from tests.jobs import work
from tests.replay_web.teach.classes.school import API, LESSON, School, ok
from tests.reviewing import upload
from tests.tutorials.paper.samples import blank, pages, stamps, text_of


@pytest.fixture(autouse=True)
def _blank_cards(monkeypatch):
    """Drawing 28 large faces is slow, and is tested with the faces."""
    monkeypatch.setattr(routes, "card_picture", blank)


def test_the_deck_takes_a_width_and_backs(client):
    usual = client.get("/teach/print/deck.pdf?width=")
    assert usual.mimetype == "application/pdf" and "30 × 117 mm" in text_of(usual.data)
    faces, backs, *_ = pages(client.get("/teach/print/deck.pdf?width=25.5&backs=on").data)
    assert stamps(faces)[0][3] == pytest.approx(25.5) and stamps(backs)[0][0] == "back"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("deck.pdf?width=wide", 400, "should be a number"),
        ("deck.pdf?width=nan", 422, "from 15 to 70 mm"),
        ("scoring-sheet.pdf?min_hu=99", 400, "too large"),
        ("scoring-sheet.pdf?luck=1", 400, "no house rule"),
        ("worksheet.pdf", 404, "nothing here"),
    ],
)
def test_wrong_options_are_named(client, path, status, words):
    response = client.get(f"/teach/print/{path}")
    assert response.status_code == status and words in response.text


def test_sheets_follow_the_rules_and_language_asked_for(client):
    sheet = client.get("/teach/print/scoring-sheet.pdf?preset=common&min_hu=20&lang=zh")
    assert "20–24" in text_of(sheet.data) and "公安花牌算胡表" in text_of(sheet.data)
    assert len(pages(client.get("/teach/print/flash-cards.pdf").data)) == 7


def test_each_visitor_prints_their_own_deck(new_client, monkeypatch):
    monkeypatch.undo()
    photo = io.BytesIO()
    Image.new("RGB", (100, 390), "lime").save(photo, "PNG")
    faces = {"六": f"data:image/png;base64,{base64.b64encode(photo.getvalue()).decode()}"}
    file = {"format": "huapai-deck", "version": 1, "name": "Ours", "faces": faces}
    owner = new_client()
    deck = ok(owner.post(f"{API}/decks", json=file))["id"]
    ok(owner.put(f"{API}/chosen-deck", json={"deck": deck}))

    def is_green(user):
        lesson = ok(user.post(f"{API}/lessons", json=LESSON))["id"]
        (page,) = pages(user.get(f"/teach/print/worksheet.pdf?lesson={lesson}").data)
        return any(each.image.getpixel((80, 300))[0] < 40 for each in page.images)

    assert [is_green(user) for user in (new_client(), owner, new_client())] == [False, True, False]


def test_a_missing_font_is_explained(client, monkeypatch, tmp_path):
    monkeypatch.setenv("HUAPAI_FONT", str(tmp_path / "none.ttf"))
    response = client.get("/teach/print/scoring-sheet.pdf")
    assert response.status_code == 503 and "HUAPAI_FONT" in response.text


def test_a_pupil_gets_the_worksheet_but_never_the_key(new_client):
    school, stranger = School(new_client), new_client()
    school.set_lesson()
    pupil = school.join("小梅")

    def statuses(file):
        path = f"/teach/print/{file}.pdf?lesson={school.lesson}"
        return [user.get(path).status_code for user in (school.teacher, pupil, stranger)]

    assert statuses("worksheet") == [200, 200, 200] and statuses("answer-key") == [200, 404, 404]
    # Offered for copying, it is open to other teachers, but still not to the class.
    ok(school.teacher.patch(f"{API}/lessons/{school.lesson}", json={"access": "copy"}))
    ok(pupil.post(f"{school.path}/leave"))
    assert statuses("answer-key") == [200, 404, 200]
    ok(school.teacher.patch(f"{API}/lessons/{school.lesson}", json={"access": "private"}))
    assert statuses("worksheet") == statuses("answer-key") == [200, 404, 404]


def test_a_handout_is_for_whoever_may_open_the_game(client, new_client, won_record):
    file = won_record.model_dump(mode="json") | {"title": '周五\r\n"一局"'}
    game = ok(client.post(f"{API}/records", json=file))["id"]
    path = f"/teach/print/records/{game}/handout.pdf"
    assert path in client.get(f"/records/{game}").text
    assert "一局" in text_of(client.get(path).data)
    assert new_client().get(path).status_code == 404


def test_a_handout_explains_a_seats_key_moves_as_its_review_does(app, client):
    game = upload(client)
    path = f"/teach/print/records/{game}/handout.pdf?lang=en"
    early = client.get(f"{path}&review=0")
    assert early.status_code == 409 and "still going through" in early.text
    work(app)
    seat = client.get(f"{API}/records/{game}/review?lang=en").json["review"]["seats"][0]
    moments = [each for each in seat["decisions"] if each["event"] in seat["moments"]]
    assert len(moments) == 3 and all(each["plans"] for each in moments)
    printed = "".join(text_of(client.get(f"{path}&review=0").data).split())
    for each in moments:
        words = [each["reason"], *(plan["title"] + plan["caption"] for plan in each["plans"])]
        assert all("".join(part.split()) in printed for part in words)
        for plan in each["plans"]:
            scoring = [group for group in plan["groups"] if group["hu"] or group["differs"]]
            counts = "[^0-9]*".join(f"{group['hu']}胡" for group in scoring)
            assert re.search(
                re.escape("".join(plan["caption"].split())) + "[^0-9]*" + counts, printed
            )
    assert "Coach:" not in text_of(client.get(path).data)
    assert [client.get(f"{path}&review={n}").status_code for n in (3, "me")] == [404, 400]
