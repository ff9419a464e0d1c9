"""A teacher's live class, and what phones do in it, all through the API."""

from concurrent.futures import ThreadPoolExecutor

from replay_web.teach.live import tally
from tests.replay_web.teach.classes.school import API, ok
from tests.tutorials.grading.samples import HAND, lesson_file

#: One step of each kind that is answered on the page, with a right answer and a wrong one.
EXERCISES = [
    ({"kind": "name_card", "card": "六", "options": ["十", "土"]}, "六", "十"),
    ({"kind": "find_card", "card": "六", "options": ["十"]}, "六", "十"),
    (
        {
            "kind": "choice",
            "options": [{"text": {"en": "Yes"}, "right": True}, {"text": {"en": "No"}}],
        },
        [0],
        [1],
    ),
    ({"kind": "pick_group", "hand": "上大人可知"}, ["上", "大", "人"], ["上", "大", "可"]),
    (
        {"kind": "arrange", "hand": "上大人可知礼"},
        [["上", "大", "人"], ["可", "知", "礼"]],
        [["上", "大", "可"], ["人", "知", "礼"]],
    ),
    ({"kind": "count_hu", "hand": HAND}, 18, 11),
    ({"kind": "main_jing", "hand": HAND}, "五", "三"),
    (
        {
            "kind": "move",
            "hand": "上大人 可知礼 化三千 七十土 八九子 孔乙己 五五五 二四 六六",
            "offered": "六",
            "only_accepted": True,
            "accept": [{"type": "pass"}],
        },
        {"type": "pass"},
        {"type": "dui"},
    ),
]


def publish(teacher, *steps, **fields):
    return ok(teacher.post(f"{API}/lessons", json=lesson_file(*steps, **fields)))["id"]


def while_grading(monkeypatch, meanwhile):
    """The next answer's grading lasts until `meanwhile` has run, as another worker would run it."""
    grade = tally.verdict_on

    def slowly(*given):
        monkeypatch.setattr(tally, "verdict_on", grade)
        with ThreadPoolExecutor() as other:
            other.submit(meanwhile).result()
        return grade(*given)

    monkeypatch.setattr(tally, "verdict_on", slowly)


class LiveClass:
    def __init__(self, teacher, **what):
        self.teacher = teacher
        self.id = ok(teacher.post(f"{API}/live", json=what))["id"]
        self.path = f"{API}/live/{self.id}"

    def projector(self):
        return ok(self.teacher.get(f"{self.path}/projector"))

    def move(self, *moves, to=0):
        for move in moves:
            body = {"version": self.projector()["version"], "move": move, "to": to}
            shown = ok(self.teacher.post(f"{self.path}/moves", json=body))
        return shown

    def set(self, **settings):
        return ok(self.teacher.patch(self.path, json=settings))

    def come_in(self, phone, **body):
        ok(phone.post(f"{self.path}/members", json=body))
        return phone

    def phone(self, phone):
        return ok(phone.get(self.path))

    def send(self, phone, answer, to="answer"):
        body = {"question": self.projector()["question"]["id"], "answer": answer}
        return phone.post(f"{self.path}/{to}", json=body)

    def answer(self, phone, answer):
        return ok(self.send(phone, answer))


class LiveDeal(LiveClass):
    def __init__(self, teacher, **what):
        self.teacher = teacher
        self.id = ok(teacher.post(f"{API}/live/deals", json=what))["id"]
        self.path = f"{API}/live/{self.id}"

    def sit(self, phone):
        return ok(phone.post(f"{self.path}/deal/table"))["id"]

    def shown(self):
        return ok(self.teacher.get(f"{self.path}/deal"))
