import pytest
from sqlalchemy import event

from recorder.game.dealing import seeded_deal
from replay_web.games.table import outcomes
from replay_web.games.table.new_tables import open_set_table
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.storage.database import new_session
from schemas.rules import DEFAULT_RULES, PRESETS
from tests.replay_web.games.table.players import Player, deal_with

WINNING = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 六"


def in_turn(seen):
    return seen["phase"] == "turn"


@pytest.mark.both_databases
def test_a_whole_game_is_recorded_for_its_player(open_table):
    player = open_table(
        seats=["greedy", "human", "coach"], rules={"preset": "common"}, seed=4, name=" 阿花 "
    )
    first = player.look()
    assert (first["seat"], first["record"], first["result"]) == (1, None, None)
    assert sorted(first["hand"]) == sorted(seeded_deal(4, DEFAULT_RULES).hands[1])
    record = player.play_out()
    assert [(p.name, p.bot) for p in record.players] == [
        ("Greedy A", "greedy"),
        ("阿花", None),
        ("Coach C", "coach"),
    ]
    assert record.rules == PRESETS["common"]
    assert record.model_extra == {"seed": 4}
    assert all(e.ms is not None for e in record.events if e.type == "discard" and e.seat == 1)
    assert player.client.get(f"/records/{player.look()['record']}?review=1").status_code == 200


def test_a_seed_gives_the_same_game_again(open_table):
    def play():
        events = open_table(seats=["human", "random", "beginner"], seed=9).play_out().events
        return [each.model_dump(exclude={"ms"}) for each in events]

    assert play() == play()


@pytest.mark.both_databases
def test_a_stale_or_illegal_action_changes_nothing(open_table):
    player = open_table(deal_with("上 孔", wall="化"))
    before = player.play_until(in_turn)
    legal = {"type": "discard", "seat": 0, "card": "上"}
    assert legal in before["actions"]
    for version in (before["version"] - 1, before["version"] + 1, 10**30):
        assert player.attempt(legal, version=version).status_code == 409
    for action, words in [
        (legal | {"card": "化"}, "no 化"),
        (legal | {"seat": 1}, "your own cards"),
        (legal | {"card": "王"}, "28 cards"),
        ({"type": "pass"}, "not a pass"),
        ({"type": "win"}, "not 圆"),
        ({"type": "tong", "cards": ["孔"] * 4}, "does not hold"),
        ({"type": "draw", "card": "化", "from": "top"}, "not one of"),
        ({}, "missing"),
    ]:
        refused = player.attempt(action, piles=[["上"]] + [[]] * 8)
        assert refused.status_code == 422 and words in refused.json["error"]["message"]
    assert player.look() == before


def test_an_action_cannot_forge_the_fields_of_its_event(open_table):
    player = open_table(deal_with(WINNING))
    player.play_until(in_turn)
    assert player.attempt({"type": "win", "hu": 99, "points": 17}).status_code == 422
    result = player.do(type="win", auto="trustee", ms=10**9, mine=True)["result"]
    win = player.record().events[-1]
    assert (win.auto, win.model_extra) == (None, {}) and win.ms < 10**9
    assert result["score"]["hu"] == win.hu and result["winner"] == 0


def test_each_choice_of_flowers_is_an_action_of_its_own(open_table):
    player = open_table(deal_with("五 五 五 花五 别杠"))
    tongs = [a["cards"] for a in player.look()["actions"] if "五" in a.get("cards", ())]
    assert len(tongs) == 3
    seen = player.do(type="tong", cards=["别杠", "五", "花五", "五"])
    assert seen["seats"][0]["melds"][0]["cards"] == ["五", "五", "花五", "别杠"]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"seats": ["greedy"] * 3}, 422),
        ({"seats": ["human", "human", "greedy"], "seed": 1}, 422),
        ({"seats": ["human", "human", "greedy"], "help": True}, 422),
        ({"seats": ["human"]}, 400),
        ({"seats": ["human"] * 5}, 400),
        ({"seats": ["human", "greedy"], "rules": {"seats": 3}}, 400),
        ({"seats": ["human"] * 3, "rules": {"seats": 2}}, 400),
        ({"seats": ["human"] * 4, "rules": {"seats": 2}}, 400),
        ({"losers_pay": True, "extra": 11}, 400),
        ({"dealing": "loser"}, 400),
        ({"seats": ["human", "greedy", "oracle"]}, 400),
        ({"rules": {"min_hu": 61}}, 400),
        ({"seed": 2**64}, 400),
        ({"games": 0}, 400),
        ({"name": "长" * 101}, 400),
    ],
)
def test_wrong_options_are_refused(client, options, status):
    assert client.post("/api/v1/tables", json=options).status_code == status


@pytest.mark.both_databases
def test_a_stranger_finds_no_table(open_table, new_client):
    player = open_table()
    stranger = Player(new_client(), player.id)
    revision = player.look()["revision"]
    answers = [
        stranger.get(),
        stranger.get(revision=revision),
        stranger.client.get(f"/play/{player.id}"),
        stranger.patch(trustee=True),
        stranger.post("actions", version=0, action={"type": "pass"}),
        stranger.post("join", code="22222222"),
        stranger.post("join", watch=True),
        stranger.post("stand-in", seat=0),
        stranger.post("take-back", version=0),
        stranger.post("help", ask="hint"),
        stranger.post("leave"),
        stranger.post("next"),
        Player(player.client, "no%00such").get(revision=0),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert player.get(revision=revision).status_code == 204


def test_an_idle_poll_is_one_statement_and_no_body(app, open_table):
    player = open_table(seed=2)
    path = f"{player.path}?revision={player.look()['revision']}"
    statements = []
    event.listen(
        app.extensions["database"], "before_cursor_execute", lambda *a: statements.append(a)
    )
    answer = player.client.get(path, headers={"Accept-Encoding": "gzip"})
    assert (answer.status_code, answer.content_encoding, len(statements)) == (204, None, 1)


def test_steps_since_carry_the_table_as_it_was(open_table):
    player = open_table(seed=2)
    before = player.play_until(in_turn)
    card = before["hand"][0]
    player.do(type="discard", card=card)
    seen = player.look(since=before["step"])
    assert len(seen["history"]) == seen["step"] - before["step"]
    first, last = seen["history"][0], seen["history"][-1]
    assert (first["cards"], first["table"]["offered"]) == ([card], card)
    assert first["table"]["wall"] == before["wall"]
    assert last["table"].items() <= seen.items()


@pytest.mark.both_databases
def test_a_match_keeps_its_score_and_passes_the_deal(open_table):
    player = open_table(deal_with(WINNING), games=2, losers_pay=True)
    assert player.post("next").status_code == 422
    first = player.play_out()
    points = first.events[-1].points
    assert player.look()["match"]["totals"] == [2 * points, -points, -points]
    following = Player(player.client, player.post("next").json["id"])
    assert player.post("next").json["id"] == following.id
    second = following.play_out()
    assert second.events[0].dealer == 0
    paying = {"losers_pay": True, "extra": 0, "discarder_pays": "one_share"}
    assert second.match == {"id": first.match["id"], "game": 2, "paying": paying}
    match = following.look()["match"]
    assert len(match["payments"]) == 2 and sum(match["totals"]) == 0
    anew = Player(player.client, following.post("next").json["id"]).look()["match"]
    assert (anew["game"], anew["totals"]) == (1, [0, 0, 0])


def test_an_unfinished_game_is_offered_on_the_home_page(open_table):
    player = open_table()
    for page in ("/", "/play"):
        assert f"/play/{player.id}" in player.client.get(page).text
    player.play_out()
    assert f"/play/{player.id}" not in player.client.get("/").text


def test_help_is_given_and_the_record_says_so(open_table):
    player = open_table(deal_with(WINNING), help=True)
    assert "请统" in player.post("help", ask="why").json["text"]
    before = player.play_until(in_turn)
    live = before["help"]["live"]
    assert live["distance"] == 0 and live["count"]["hu"] >= 17
    waits = next(way["waits"] for way in live["ready"] if way["discard"] == "二")
    assert "二" in [wait["card"] for wait in waits]
    hint = player.post("help", ask="hint").json
    assert hint["action"] in before["actions"] and hint["text"]

    blunder = {"type": "discard", "card": "别杠"}
    warned = player.attempt(blunder, warn=True).json
    assert warned.pop("warning")["text"] and warned == before
    assert "别杠" not in player.do(**blunder)["hand"][:25]
    again = player.post("take-back", version=player.look()["version"]).json
    assert again["version"] > before["version"]
    assert (again["hand"], again["actions"]) == (before["hand"], before["actions"])
    assert player.post("take-back", version=before["version"]).status_code == 409

    assert "warning" not in player.attempt(hint["action"], warn=True).json
    used = {"count": 1, "why": 1, "hints": 1, "warnings": 1, "take_backs": 1}
    assert player.play_out().model_extra == {"help": used}
    assert player.post("take-back", version=player.look()["version"]).status_code == 422


def test_the_count_is_off_until_it_is_asked_for(open_table):
    player = open_table(seed=1)
    assert player.look()["help"] == {"take_back": False, "live": None}
    assert player.patch(help=True).json["help"]["live"]["count"]["min_hu"] == 17
    assert player.patch(help=False).json["help"]["live"] is None
    assert player.play_out().model_extra["help"] == {"count": 1}


def test_playing_on_from_a_step_records_a_branch(client, new_client, open_table, won_record):
    stored = client.post("/api/v1/records", json=won_record.model_dump(mode="json")).json["id"]
    parent = {"record": stored, "event": 12}
    player = open_table(client=client, seats=["greedy", "greedy", "human"], parent=parent)
    assert player.post("take-back", version=player.look()["version"]).status_code == 422
    branch = player.play_out()
    assert branch.parent == parent and branch.events[:13] == won_record.events[:13]
    assert f"/records/{stored}?" in client.get(f"/records/{player.look()['record']}").text
    assert new_client().post("/api/v1/tables", json={"parent": parent}).status_code == 404
    for number in (len(won_record.events) - 1, len(won_record.events)):
        refused = client.post("/api/v1/tables", json={"parent": parent | {"event": number}})
        assert refused.status_code == 422


@pytest.mark.parametrize("stood_in", [False, True])
def test_a_set_deal_reports_its_outcome(app, client, clock, stood_in):
    client.get("/")
    with client.session_transaction() as cookie:
        user = cookie["user"]
    with new_session(app.extensions["database"]) as session, session.begin():
        ensure_user(session, user)
        table_id = open_set_table(
            session, user, DEFAULT_RULES, [deal_with(WINNING)], help=False, goal="<b>和</b>"
        )
    player = Player(client, table_id)
    assert "&lt;b&gt;和" in client.get(f"/play/{table_id}").text
    assert player.post("help", ask="hint").status_code == 422
    assert player.patch(help=True).status_code == 422
    if stood_in:
        player.post("leave")
    player.play_out()
    with new_session(app.extensions["database"]) as session:
        result = outcomes(session, [table_id])[table_id]
    assert (result.ended_at is not None, result.winner, result.won) == (True, 0, not stood_in)
