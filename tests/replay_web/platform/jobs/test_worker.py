import pytest
from sqlalchemy import select, update

from replay_web.platform.jobs import queue
from replay_web.platform.jobs.kinds import JobKind
from replay_web.platform.jobs.models import Job
from replay_web.platform.jobs.worker import Worker
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.models import Secret


@pytest.fixture
def session(app):
    with new_session(app.extensions["database"]) as session:
        yield session


def run_all(session, *kinds):
    session.commit()
    return sum(iter(Worker(session.get_bind(), kinds).run_next, False))


def is_stored(session, name):
    return session.get(Secret, name) is not None


def test_kinds_take_turns_and_so_do_long_jobs_of_one_kind(session):
    turns = []

    def long(turn):
        turns.append(turn.subject)
        return turns.count(turn.subject) == 3

    def short(turn):
        turns.append(turn.subject)
        return True

    for kind, subjects in (("long", "AB"), ("short", "wxyz")):
        for subject in subjects:
            queue.enqueue(session, kind, subject)
    run_all(session, JobKind("long", long), JobKind("short", short))
    assert "".join(turns) == "AwBxAyBzAB"


@pytest.mark.both_databases
@pytest.mark.parametrize("saves", [True, False])
def test_a_worker_whose_job_was_taken_over_stores_nothing(session, saves):
    def dawdle(turn):
        session.execute(update(Job).values(touched_at=now() - 2 * queue.LEASE))
        assert queue.take(session, "slow", "another").attempt == 2
        session.commit()
        turn.session.add(Secret(name="late", value=""))
        if saves:
            turn.save()
        return True

    queue.enqueue(session, "slow", "it")
    assert run_all(session, JobKind("slow", dawdle)) == 1
    assert session.execute(select(Job.stage, Job.holder)).one() == ("running", "another")
    assert not is_stored(session, "late")


@pytest.mark.both_databases
def test_a_job_that_raises_keeps_only_what_it_saved_and_is_tidied_up(session, caplog):
    def stumble(turn):
        turn.session.add(Secret(name="saved", value=""))
        turn.save()
        turn.session.add(Secret(name="unsaved", value=""))
        raise LookupError

    def tidy(session, subject):
        session.add(Secret(name=f"tidied {subject}", value=""))

    queue.enqueue(session, "faulty", "it")
    assert run_all(session, JobKind("faulty", stumble, on_failure=tidy)) == 1
    stored = [is_stored(session, name) for name in ("saved", "unsaved", "tidied it")]
    assert (stored, session.scalar(select(Job.stage))) == ([True, False, True], "failed")
    assert "LookupError" in caplog.text
