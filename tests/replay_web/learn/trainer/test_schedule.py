"""Whole rounds, over days and time zones, and what the map of the cards then says."""

from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from replay_web.learn.trainer.models import DrillRound
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db
from tests.drill_answers import open_question, option
from tests.replay_web.teach.classes.school import API, School, ok

FIRST_CARDS = set("上大人可知礼")


class Learner:
    """Somebody who answers quickly, on a clock that the test moves."""

    def __init__(self, client, monkeypatch, zone=0, at="12:00"):
        self.client = client
        self.now = datetime.fromisoformat(f"2026-03-01T{at}").replace(tzinfo=UTC)
        self.now -= timedelta(minutes=zone)
        client.set_cookie("utc_offset", str(zone))
        monkeypatch.setattr("replay_web.learn.trainer.card_memory.now", lambda: self.now)

    def play(self, drill, miss=(), ms=900, most=99):
        """Plays a round, missing the questions with these numbers. Gives the cards asked."""
        going, asked = ok(self.client.post(f"{API}/drills/{drill}/rounds")), []
        while not going["over"] and len(asked) < most:
            question = open_question(self.client.application)
            chosen = option(question, right=len(asked) not in miss)
            body = {"number": len(asked), "option": chosen, "ms": ms}
            going = ok(self.client.post(f"{API}/rounds/{going['id']}/answers", json=body))["round"]
            asked.append(question.face)
            self.now += timedelta(seconds=1)
        self.round = going["id"]
        return asked

    def cards(self, **wanted):
        cards = ok(self.client.get(f"{API}/drills"))["cards"]
        return {card["face"] for card in cards if wanted.items() <= card.items()}


@pytest.mark.parametrize(
    ("zone", "at"), [(0, "12:00"), (480, "00:01"), (480, "23:58"), (-600, "21:00"), (345, "07:00")]
)
def test_missed_cards_are_learnt_over_days(client, monkeypatch, zone, at):
    learner = Learner(client, monkeypatch, zone, at)
    asked = learner.play("name", miss={0, 1, 2})
    missed = set(asked[:3])
    assert set(asked[3:6]) == missed
    assert learner.cards(due=True) == missed <= learner.cards(level="learning")

    assert set(learner.play("due")) == missed
    assert learner.cards(due=True) == set()
    assert missed <= learner.cards(level="learning")
    assert "Nothing more is due today." in client.get("/learn/drills").text

    for _ in range(2):
        learner.now += timedelta(days=1)
        assert missed <= learner.cards(due=True)
        learner.play("due")
        assert learner.cards(due=True) == set()
    assert learner.cards(level="known") | learner.cards(level="mastered") == FIRST_CARDS
    assert not missed & learner.cards(level="mastered")


@pytest.mark.both_databases
@pytest.mark.parametrize("ms", [900, 4000, 9000])
def test_seven_of_seven_leaves_nothing_due(client, monkeypatch, ms):
    learner = Learner(client, monkeypatch, 480)
    missed = learner.play("pile", miss=range(7))[:7]
    assert sorted(learner.play("due", ms=ms)) == sorted(missed)
    assert learner.cards(due=True) == set()
    client.set_cookie("utc_offset", "-180")
    assert learner.cards(due=True) == set()


def test_a_card_missed_in_the_review_stays_due_and_an_evening_does_not_make_it_known(
    client, monkeypatch
):
    learner = Learner(client, monkeypatch, at="23:00")
    learner.play("name")
    assert learner.cards(level="known") == FIRST_CARDS
    learner.now += timedelta(days=5)
    forgotten = learner.play("due", miss={0})[0]
    assert learner.cards(due=True) == learner.cards(level="learning") == {forgotten}
    # Midnight passes meanwhile.
    for _ in range(4):
        assert forgotten in learner.play("due")
        learner.now += timedelta(minutes=30)
    assert forgotten in learner.cards(level="learning", due=False)


def test_a_miss_in_red_or_black_reaches_the_map_and_a_guess_does_not(client, monkeypatch):
    learner = Learner(client, monkeypatch)
    asked = learner.play("kind", miss={0, 5})
    assert learner.cards(level="learning") == learner.cards(due=True) == {asked[0], asked[5]}
    assert len(learner.cards(level="new")) == 28 - len({asked[0], asked[5]})


@pytest.mark.both_databases
def test_a_sprint_is_homework_done_only_with_ten_answers(app, new_client, monkeypatch):
    school = School(new_client)
    pupil = school.join("Mei")
    task = school.set(kind="drill", drill="sprint", rounds=1)
    learner = Learner(pupil, monkeypatch)
    assert "once you have answered 10 cards" in pupil.get("/learn/drills/sprint").text
    for answers, counts in ((1, False), (9, False), (10, True)):
        learner.play("sprint", miss={3}, most=answers)
        with app.app_context():
            db().execute(update(DrillRound).values(ends_at=now()))
            db().commit()
        result = ok(pupil.get(f"{API}/rounds/{learner.round}"))["html"]
        assert ("does not count as done" not in result) == counts
        assert ("Your best: 9 right" in pupil.get("/learn/drills").text) == counts
        assert school.work("Mei", "status") == ("done" if counts else "started",)
        (row,) = school.sheet()
        assert row["Number of mistakes"] == str(int(counts))
        assert row["What went wrong"].count("taken for") == counts
    assert school.work("Mei", "result") == ("9 right of 10",)
    assert school.attempts_page(pupil, task).count("Too few answers, not marked") == 2
