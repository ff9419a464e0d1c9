"""Real worker processes."""

import multiprocessing
import os
import subprocess
import sys
import threading
import time

import pytest
from sqlalchemy import select

from replay_web.platform.jobs import queue, supervisor
from replay_web.platform.jobs.models import Job
from replay_web.platform.storage.database import new_session
from schemas.messages import ROOT
from tests.job_kinds import KINDS


@pytest.fixture
def supervise(app):
    started = []

    def start(**options):
        engine = app.extensions["database"]
        started.append(supervisor.Supervisor(app.config["SETTINGS"], engine, KINDS, **options))
        started[-1].start()
        return started[-1]

    yield start
    for each in started:
        each.stop()


def ask(app, kind, file):
    with new_session(app.extensions["database"]) as session, session.begin():
        queue.enqueue(session, kind, str(file))
    return file


def jobs(app):
    with new_session(app.extensions["database"]) as session:
        return session.execute(select(Job.kind, Job.stage, Job.attempts)).all()


def wait_for(condition):
    patience = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.05)


def test_a_row_starts_a_worker_of_the_lowest_priority_and_the_solvers_jobs_wait(
    app, supervise, tmp_path
):
    compiled = threading.Event()
    supervise(solver_ready=compiled.is_set, most_workers=1)
    solved = ask(app, "solve", tmp_path / "solved")
    for name in ("first", "second"):
        signed = ask(app, "sign", tmp_path / name)
        wait_for(lambda: len(jobs(app)) == 1)
    assert jobs(app) == [("solve", "waiting", 0)]
    compiled.set()
    wait_for(lambda: not jobs(app))
    assert solved.read_text() == signed.read_text()
    assert signed.read_text().split()[1] in ("19", "None")


@pytest.mark.both_databases
def test_workers_are_capped_and_a_stopped_server_hands_their_jobs_back(app, supervise, tmp_path):
    before = set(multiprocessing.active_children())
    files = [ask(app, "hang", tmp_path / name) for name in "abc"]
    running = supervise(most_workers=2)
    wait_for(lambda: sum(file.exists() for file in files) == 2)
    assert len(set(multiprocessing.active_children()) - before) == 2
    running.stop()
    assert not set(multiprocessing.active_children()) - before
    assert jobs(app) == [("hang", "waiting", 0)] * 3


def test_a_crashed_workers_job_is_tried_again_without_waiting_for_its_lease(
    app, supervise, tmp_path, monkeypatch
):
    monkeypatch.setattr(supervisor, "_PAUSE_SECONDS", 0)
    tries = ask(app, "die", tmp_path / "tries")
    supervise(most_workers=1)
    wait_for(lambda: jobs(app)[0].stage == "failed")
    assert len(tries.read_text().splitlines()) == queue.MOST_ATTEMPTS


SERVER = """
import pathlib, sys, time
from replay_web.platform.jobs.supervisor import Supervisor
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import connect
from tests.job_kinds import KINDS
settings = Settings(pathlib.Path(sys.argv[1]))
Supervisor(settings, connect(settings), KINDS).start()
time.sleep(300)
"""


def test_a_busy_worker_exits_when_its_server_is_killed(app, tmp_path):
    signed = ask(app, "hang", tmp_path / "signed")
    command = [sys.executable, "-c", SERVER, app.config["SETTINGS"].data]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            wait_for(signed.exists)
        finally:
            server.kill()
        # The worker shares the server's output, which ends only when both are gone.
        assert server.communicate(timeout=60)[0] == b""


#: Every Python process that starts with this on its path notes what its other threads read.
WATCH_INPUT = """
import os, sys, threading
def note(what):
    with open(os.environ["NOTES"], "a") as file:
        print(what, file=file)
def on_call(frame, event, called):
    if event == "c_call" and called.__name__.startswith(("read", "input", "peek")):
        note(f"a thread calls {called.__name__}")
def on_event(event, details):
    if event == "import" and details[0] == "numpy":
        note(f"numpy is imported beside {threading.active_count() - 1} thread")
threading.setprofile(on_call)
sys.addaudithook(on_event)
"""


def test_no_thread_of_a_worker_is_reading_when_numpy_is_imported(
    app, supervise, tmp_path, monkeypatch
):
    """On Windows that import hangs while another thread waits on standard input (numpy 24290)."""
    (tmp_path / "sitecustomize.py").write_text(WATCH_INPUT)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("NOTES", str(tmp_path / "notes"))
    supervise(most_workers=1)
    wait_for(ask(app, "numpy", tmp_path / "signed").exists)
    assert (tmp_path / "notes").read_text() == "numpy is imported beside 1 thread\n"
