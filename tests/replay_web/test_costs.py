"""The common requests do little work, and what they keep is never stale or somebody else's."""

import uuid
from functools import partial

import pytest
from markupsafe import escape

from recorder.game.records import record_from_json
from recorder.game.replay import verify
from recorder.review import review_game
from recorder.review.report import report
from replay_web.games.library import store as game_store
from replay_web.games.review import routes as review_routes
from replay_web.games.review.api_models import ReviewState
from replay_web.games.viewer import timeline
from replay_web.learn.lessons import store as lesson_store
from replay_web.learn.trainer import rounds
from replay_web.ui import fragments, markdown
from schemas.record import Player
from tests.costs import calls, statements
from tests.games import add, broken, game
from tests.jobs import work
from tests.reviewing import careless_game, upload

API = "/api/v1"


@pytest.mark.parametrize(("path", "most"), [("/", 12), ("/records", 9), ("/records/{id}", 7)])
def test_a_page_takes_few_statements_however_many_games_there_are(app, client, path, most):
    ids = [add(client, game(title=str(n))) for n in range(12)]
    with statements(app) as run:
        assert client.get(path.format(id=ids[0])).status_code == 200
    assert len(run) <= most


def test_a_game_is_replayed_once_for_all_who_open_it(client, new_client, monkeypatch):
    replays = calls(monkeypatch, timeline, "states")
    game_id = add(client, game(players=[{"name": uuid.uuid4().hex}] * 3))
    first = client.get(f"/records/{game_id}").text
    assert new_client().get(f"/records/{game_id}").status_code == 404
    client.patch(f"{API}/records/{game_id}", json={"title": "New", "shared": True})
    client.put(f"{API}/records/{game_id}/notes/3", json={"text": "A later note"})
    later = new_client().get(f"/records/{game_id}").text
    assert "A later note" in later and "A later note" not in first
    assert len(replays) == 1


def writes_before(app, monkeypatch, owner, name, request):
    """The writes that a request had made when it last called a function."""
    real, made = getattr(owner, name), []
    with statements(app) as run:

        def noted(*arguments):
            made.append([each for each in run if not each.startswith("SELECT")])
            return real(*arguments)

        monkeypatch.setattr(owner, name, noted)
        assert request().status_code in (200, 201)
    return made[-1]


def test_a_new_visitor_holds_no_write_lock_while_their_upload_is_checked(
    app, new_client, monkeypatch
):
    lesson = new_client().get(f"{API}/lessons/cards").json
    for owner, name, path, body in [
        (game_store, "summary_columns", "records", game()),
        (game_store, "summary_columns", "records/bot-games", {"seed": 1}),
        (lesson_store, "check_lesson", "lessons", lesson),
    ]:
        upload = partial(new_client().post, f"{API}/{path}", json=body)
        assert writes_before(app, monkeypatch, owner, name, upload) == []


def test_a_drills_next_question_is_chosen_before_the_answer_is_written(app, client, monkeypatch):
    started = client.post(f"{API}/drills/name/rounds", json={}).json
    body = {"number": 0, "option": 0, "ms": 900}
    answer = partial(client.post, f"{API}/rounds/{started['id']}/answers", json=body)
    assert writes_before(app, monkeypatch, rounds, "next_question", answer) == []


def test_a_drills_picture_takes_two_statements(app, client):
    question = client.post(f"{API}/drills/name/rounds", json={}).json["question"]
    with statements(app) as run:
        assert client.get(question["pictures"][0]["url"]).mimetype == "image/jpeg"
    assert len(run) == 2


def test_a_broken_game_tells_its_fault_each_time(client):
    path = f"/records/{add(client, broken())}"
    fault = escape(verify(record_from_json(broken())).message)
    assert all(fault in client.get(path).text for _ in range(2))


def test_only_a_changed_note_is_rendered_again(client, monkeypatch):
    text = f"{uuid.uuid4()} " + "先打**孔**，留着 [[上大人]]。\n\n" * 20
    notes = [{"event": event, "text": f"{event} {text}"} for event in range(30)]
    path = f"/records/{add(client, game(2, notes=notes))}"
    renders = calls(monkeypatch, markdown, "parser")
    client.get(path)
    assert len(renders) == 30
    client.put(f"{API}{path}/notes/3", json={"text": f"Changed {text}"})
    assert "Changed" in client.get(path).text
    assert len(renders) == 31


def test_a_note_is_drawn_in_each_readers_own_deck(monkeypatch):
    for url in ("/cards/mine", "/cards/yours"):
        for module in ("replay_web.ui.markdown", "replay_web.ui.cards.markup"):
            monkeypatch.setattr(f"{module}.cards_url", lambda url=url: url)
        assert f"{url}/上-" in markdown.markdown("[[上]]")


def test_the_library_shows_each_change_at_once_and_in_the_readers_language(client):
    path = f"{API}/records/{add(client, game(title='First'))}"
    assert "First" in client.get("/records").text
    client.patch(path, json={"title": "Second"})
    page = client.get("/records").text
    assert "Second" in page and "First" not in page and 'game-shared" hidden' in page
    client.patch(path, json={"shared": True})
    assert 'game-shared" hidden' not in client.get("/records").text
    client.put(f"{path}/notes/3", json={"text": "Look"})
    assert "</svg>With notes</span>" in client.get("/records").text
    assert "</svg>With notes</span>" not in client.get("/records?lang=zh").text


def test_the_kept_fragments_are_bounded(app):
    with app.test_request_context():
        for n in range(50):
            fragments.fragment("large", n, caller=lambda: "x" * 100_000)
        assert fragments.fragment("large", 49, caller=lambda: "anew") != "anew"
        assert fragments.fragment("large", 0, caller=lambda: "anew") == "anew"


def test_a_review_is_worded_once_for_each_language_and_set_of_names(app, client, monkeypatch):
    played, worded = careless_game(), calls(monkeypatch, review_routes, "report")
    players = tuple(Player(name=uuid.uuid4().hex) for _ in played.players)
    records = [played.model_copy(update={"players": each}) for each in (players, players[::-1])]
    paths = [f"{API}/records/{upload(client, record)}/review" for record in records]
    for path in paths:
        client.post(path)
    work(app)
    review = review_game(played)
    for path, record in zip(paths, records, strict=True):
        names = [player.name for player in record.players]
        validated = ReviewState(stage="done", progress=1.0, review=report(review, names))
        for lang in ("zh", "en") * 2:
            expected = validated.model_dump(mode="json", context={"lang": lang})
            assert client.get(f"{path}?lang={lang}").json == expected
    assert len(worded) == 4
