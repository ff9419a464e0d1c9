"""The course is finished by whichever of its lessons is finished last."""

import re

from tests.replay_web.teach.classes.school import API, ok, play_out
from tutorials.course import built_in_lessons, course


def finish(client, name):
    for step in built_in_lessons()[name].steps:
        path = f"{API}/lessons/{name}/steps/{step.id}"
        if step.kind == "play":
            play_out(client, ok(client.post(f"{path}/table"))["id"])
        if step.kind in ("text", "walk"):
            client.put(path, json={"read": True})
        else:
            ok(client.post(f"{path}/reveal"))
    assert ok(client.get(f"{API}/lessons/{name}/progress"))["finished"]


def ending(client, name):
    """What the page says once the lesson's steps are done, and where it leads."""
    page = client.get(f"/learn/lessons/{name}").text
    said = page[page.index('data-when="finished"') : page.index('data-when="unfinished"')]
    heading, onward = re.search("<h2>(.*)</h2>", said), re.search('href="(/[^"#]*)">', said)
    return heading[1], onward[1].removeprefix("/learn/lessons/")


def test_a_learner_who_begins_at_the_end_finishes_the_course_in_its_middle(client):
    finish(client, "real-table")
    assert ending(client, "real-table") == ("Lesson finished", "first-win")
    for name in course().keys() - {"wild-card", "real-table"}:
        finish(client, name)
    assert ending(client, "real-table") == ("Lesson finished", "wild-card")
    assert "1 lesson of the course is still to do" in client.get("/learn/lessons/real-table").text
    assert ending(client, "wild-card") == ("You have finished the course", "/play")
    finish(client, "wild-card")
    assert ending(client, "real-table") == ("You have finished the course", "/play")
    assert ending(client, "first-win") == ("Lesson finished", "red-cards")
