"""The title and the preview of each page that is shared."""

from urllib.parse import unquote

from recorder.game.replay import state_at
from schemas.record import Player
from tests.club import found_club
from tests.pictures import cards, content, image, preview, words
from tests.reviewing import careless_game, upload

WINNING = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 六六六 二四"


def test_a_game_has_a_preview_once_shared_and_it_shows_only_the_links_seat(client, new_client):
    record, game = careless_game(), upload(client)
    path, crawler = f"/records/{game}", new_client()
    assert preview(client, f"{path}?step=9&seat=1").keys() == {"page_title"}
    client.patch(f"/api/v1/records/{game}", json={"shared": True})
    position = preview(crawler, f"{path}?step=9&seat=1&open=1")
    assert position["page_title"] == position["title"] and position["title"].endswith("step 9")
    shown = cards([{"piles": content(position["image"])["hand"]}])
    assert shown == sorted(state_at(record, 9).hand(1).all_cards)
    assert image(crawler, position["image"]).size == (1200, 630)
    last = len(record.events) - 1
    for query in ("", "?step=9", "?step=9&seat=7", "?step=-1&seat=0", f"?step={last}&seat=0"):
        tags = preview(crawler, path + query)
        assert "hand" not in content(tags["image"]) and "胡" not in tags["description"]


def test_a_shared_games_title_marks_its_bots_and_calls_nobody_player_a(client, new_client):
    record = careless_game()
    for name, who in (("Player A", "一位牌友"), ("Ann", "Ann ")):
        players = (Player(name=name), *record.players[1:])
        game = upload(client, record.model_copy(update={"players": players}), seat=0)
        client.patch(f"/api/v1/records/{game}", json={"shared": True})
        for reader in (client, new_client()):
            tags = preview(reader, f"/records/{game}?lang=zh")
            title = f"一局花牌：{who}对阵阿江（机器人）、阿麦（机器人）"
            assert tags["page_title"].startswith(title) and tags["title"] == title
            position = preview(reader, f"/records/{game}?lang=zh&step=9&seat=0")
            assert "玩家" not in tags["description"] + position["title"] + position["description"]


def test_an_untitled_game_has_that_title_in_pickers_and_downloads_too(client):
    record = careless_game()
    players = (Player(name="Ann"), Player(name="Player B"), record.players[2])
    game = upload(client, record.model_copy(update={"players": players}))
    title = "A game of 花牌: Ann, another player against Barley (bot)"
    assert client.get("/api/v1/records").json["records"][0]["shown_title"] == title
    assert title in client.get("/teach/live").text
    saved = client.get(f"/api/v1/records/{game}").headers["Content-Disposition"]
    assert unquote(saved).endswith(title.replace(":", " -") + ".json")


def test_a_hands_title_tells_its_count_and_never_the_card_to_throw(client):
    assert preview(client, f"/calculator?hand={WINNING}")["page_title"] == (
        "This hand wins: 19 胡 · 1 point"
    )
    path = f"/calculator?hand={WINNING.replace('四', '土')}"
    assert preview(client, path)["title"] == "Which would you throw?"
    assert preview(client, f"{path}&threw=土&coach=1") == preview(client, path)
    for hand in ("", "<b>", "上" * 9, WINNING + "子"):
        assert preview(client, f"/calculator?hand={hand}")["title"] == "Calculator"


def test_a_pad_tells_its_totals_only_once_shared(client, new_client):
    sheet = {"players": ['"><b>', "乙", "丙"], "games": [{"winner": 1, "hu": 22}]}
    pad = client.post("/api/v1/pads", json=sheet).json
    path = f"/calculator/pads/{pad['id']}"
    assert preview(client, path) == {"page_title": 'Score pad: "><b> · 乙 · 丙'}
    client.put(f"/api/v1/pads/{pad['id']}", json=pad | {"shared": True})
    assert preview(new_client(), path)["description"] == 'After 1 game: 乙 +2, "><b> 0, 丙 0'


def test_lessons_invitations_and_rules_have_previews_that_name_no_pupil(app, new_client):
    club = found_club(app, new_client)
    school = club.teacher.get(f"/api/v1/classes/{club.ids['classes']}").json
    table = new_client().post("/api/v1/tables", json={"seats": ["human"] * 3, "name": "老张"}).json
    telling = {
        "/learn/lessons/first-win": "Your first win",
        f"/learn/courses/{club.ids['courses']}": "入门",
        "/learn/practice/"
        + club.pupil.post("/api/v1/practice", json={"topic": "count"}).json[
            "id"
        ]: "Count this hand",
        f"/join?code={school['code']}": school["name"],
        f"/play/join?code={table['code']}": "老张",
        "/rules/my-table?preset=source&min_hu=21": "21",
    }
    pupils = [pupil["name"] for pupil in school["pupils"]]
    assert pupils
    for path, word in telling.items():
        tags = preview(club.pupil, path)
        assert word in tags["page_title"] and word in tags["title"] + tags["description"], path
        assert tags["image"].startswith("http://")
        assert not any(name in words([tags, content(tags["image"])]) for name in pupils)
