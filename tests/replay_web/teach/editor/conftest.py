import pytest

from recorder.game.records import write_record


class Desk:
    """One teacher's draft, through the API."""

    def __init__(self, client, draft_id):
        self.client, self.id, self.path = client, draft_id, f"/api/v1/drafts/{draft_id}"

    def read(self):
        return self.client.get(self.path).json

    def write(self, **fields):
        stored = self.read()
        body = {"revision": stored["revision"], "lesson": stored["lesson"] | fields}
        assert self.client.put(self.path, json=body).status_code == 200

    def post(self, action, **body):
        return self.client.post(f"{self.path}/{action}", json=body)

    def publish(self):
        return self.post("publish", revision=self.read()["revision"])


@pytest.fixture
def new_desk(client):
    def start(client=client, file=None, **body):
        if file is None:
            answer = client.post("/api/v1/drafts", json=body)
        else:
            answer = client.post("/api/v1/drafts/import", data=file)
        assert answer.status_code in (200, 201), answer.json
        return Desk(client, answer.json["id"])

    return start


@pytest.fixture
def desk(new_desk):
    """A draft of one sound exercise, whose answer is 2."""
    desk = new_desk()
    step = {"id": "a", "kind": "count_hu", "hand": "上上上"}
    desk.write(title={"en": "Counting"}, steps=[step])
    return desk


@pytest.fixture
def game(client, won_record):
    return client.post("/api/v1/records", data=write_record(won_record)).json["id"]
