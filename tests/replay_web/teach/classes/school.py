"""A teacher with a class, and what pupils do in it, all through the API."""

import csv
import io

API = "/api/v1"
LESSON = {
    "format": "huapai-lesson",
    "version": 1,
    "title": {"en": "Two cards", "zh": "两张牌"},
    "steps": [
        {"id": "read", "kind": "text", "text": {"en": "Look."}},
        {"id": "six", "kind": "name_card", "card": "六", "options": ["十", "土"]},
        {"id": "more", "kind": "text", "text": {"en": "Now count."}},
        {"id": "count", "kind": "count_hu", "hand": "上上上"},
    ],
}


def ok(response):
    assert response.status_code < 300, response.text
    return response.get_json(silent=True)


class School:
    def __init__(self, new_client, name="周五班"):
        self.new_client, self.teacher = new_client, new_client()
        made = ok(self.teacher.post(f"{API}/classes", json={"name": name}))
        self.id, self.code, self.path = made["id"], made["code"], f"{API}/classes/{made['id']}"

    def join(self, name, client=None):
        """The pupil's device, with their personal `.code` and their `.id` in the class."""
        client = client or self.new_client()
        place = ok(client.post(f"{API}/classes/join", json={"code": self.code, "name": name}))
        client.code = place["pupil"]["code"]
        client.id = self.row(place["pupil"]["name"])["id"]
        return client

    def come_back(self, code, client=None):
        client = client or self.new_client()
        ok(client.post(f"{API}/classes/return", json={"code": code}))
        return client

    def reset(self, pupil):
        return ok(self.teacher.post(f"{self.path}/pupils/{pupil.id}/code"))["code"]

    def set(self, **task):
        return ok(self.teacher.post(f"{self.path}/tasks", json=task))["id"]

    def set_lesson(self, file=LESSON, **task):
        self.lesson = ok(self.teacher.post(f"{API}/lessons", json=file))["id"]
        return self.set(kind="lesson", lesson=self.lesson, **task)

    def answer(self, pupil, step, answer):
        path = f"{API}/lessons/{self.lesson}/steps/{step}/answer"
        return ok(pupil.post(path, json={"answer": answer}))["right"]

    def grid(self):
        return ok(self.teacher.get(self.path))

    def row(self, name):
        return next(pupil for pupil in self.grid()["pupils"] if pupil["name"] == name)

    def work(self, name, *fields):
        """Of the first task."""
        return tuple(self.row(name)["work"][0][field] for field in fields)

    def attempts_page(self, pupil, task):
        return self.teacher.get(f"/teach/classes/{self.id}/pupils/{pupil.id}/tasks/{task}").text

    def sheet(self, query=""):
        data = self.teacher.get(f"{self.path}/results.csv{query}").data
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def play_out(pupil, table):
    """Win if possible, else pass or discard, to the end."""
    path = f"{API}/tables/{table}"
    seen = ok(pupil.get(path))
    while not seen["record"]:
        action = min(seen["actions"], key=lambda a: (a["type"] != "win", a["type"] != "pass"))
        seen = ok(
            pupil.post(f"{path}/actions", json={"version": seen["version"], "action": action})
        )
    return seen["record"]


def drill(pupil, name, most=100):
    """A round in which the first option is always picked. Gives each answer's verdict."""
    going, verdicts = ok(pupil.post(f"{API}/drills/{name}/rounds")), []
    while not going["over"] and len(verdicts) < most:
        body = {"number": going["asked"], "option": 0, "ms": 900}
        verdicts.append(ok(pupil.post(f"{API}/rounds/{going['id']}/answers", json=body)))
        going = verdicts[-1]["round"]
    return verdicts
