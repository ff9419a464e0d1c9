"""The placement check skips what a learner knows, and its result goes where the learner does."""

import pytest

from replay_web.learn.lessons.placement import questions
from tests.replay_web.learn.lessons.test_course_ending import ending, finish
from tests.replay_web.teach.classes.school import API, School, ok
from tests.replay_web.teach.classes.test_pupils_work import ACCOUNT
from tutorials.course import course

RIGHT = {task.step.id: task.worked().answer for task in questions()}
CARDS = [name for name in RIGHT if name.startswith("card-")]


def take(client, *right, **given):
    answers = {name: RIGHT[name] for name in right} | given
    return ok(client.put(f"{API}/placement", json={"answers": answers}))["known"]


def skipped(client):
    return client.get("/learn").text.count('class="stop known"')


def test_a_player_is_left_with_the_last_lessons(client):
    left = ["wild-card", "checkpoint", "whole-game", "real-table"]
    assert take(client, *RIGHT) == [name for name in course() if name not in left]
    for path in ("/", "/learn"):
        assert "Continue “别杠" in client.get(path).text
    for name in left:
        finish(client, name)
    assert ending(client, "real-table") == ("You have finished the course", "/play")


def test_one_who_reads_the_cards_starts_at_the_beginning_and_passes_over_them(client):
    assert take(client, *CARDS) == ["red-cards", "number-cards", "black-words"]
    assert "Continue “Your first win”" in client.get("/learn").text
    assert ending(client, "first-win") == ("Lesson finished", "kan-and-kou")


def test_a_lesson_asks_only_for_the_names_that_were_missed(client):
    assert take(client, "card-1", **{"card-2": "可"}) == []
    steps = ok(client.get(f"{API}/lessons/red-cards/progress"))["steps"]
    assert [step["id"] for step in steps if step["done"]] == ["card-1"]
    assert "Continue “Your first win”" in client.get("/learn").text


def test_a_lucky_guess_skips_nothing_and_a_second_check_replaces_the_first(client):
    assert take(client, "meld-values", "double") == []
    assert take(client, "groups") == ["kan-and-kou", "runs"]
    assert take(client) == []
    assert "the best place to start is the beginning" in client.get("/learn").text


@pytest.mark.both_databases
def test_the_result_follows_an_account_or_a_pupil_and_not_their_tablet(new_client):
    phone, laptop, school = new_client(), new_client(), School(new_client)
    ok(laptop.post(f"{API}/account", json=ACCOUNT))
    take(phone, "groups")
    ok(phone.post(f"{API}/account/session", json=ACCOUNT))
    assert skipped(laptop) == 2

    tablet = school.join("小梅")
    first = tablet.code
    take(tablet, "groups")
    assert skipped(school.join("阿强", tablet)) == 0
    elsewhere = school.come_back(first)
    assert skipped(elsewhere) == 2
    take(elsewhere, *CARDS)
    assert skipped(tablet) == 0
    assert skipped(school.come_back(first, tablet)) == 3


def test_a_skipped_lesson_is_not_done_as_homework(new_client):
    school = School(new_client)
    school.set(kind="lesson", lesson="runs")
    take(school.join("小梅"), *RIGHT)
    assert school.work("小梅", "status") != ("done",)


@pytest.mark.parametrize("name, answer", [("nothing", [0]), ("groups", [9]), ("card-1", 3)])
def test_a_faulty_answer_is_refused_by_name_and_changes_nothing(client, name, answer):
    take(client, "groups")
    refused = client.put(f"{API}/placement", json={"answers": {name: answer}})
    assert refused.status_code in (400, 422) and f"“{name}”" in refused.json["error"]["message"]
    assert skipped(client) == 2


def test_its_answers_are_not_to_be_had(client):
    asked = client.get(f"{API}/placement")
    assert [step["id"] for step in asked.json["steps"]] == list(RIGHT)
    assert '"right"' not in asked.text and '"card"' not in asked.text
    assert client.get(f"{API}/lessons/placement").status_code == 404
    assert client.post(f"{API}/lessons/placement/steps/groups/reveal").status_code == 404
