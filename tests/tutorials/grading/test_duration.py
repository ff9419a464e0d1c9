"""How long a lesson takes."""

from tests.tutorials.grading.samples import HAND, lesson_file
from tutorials.grading import lesson_from_json
from tutorials.grading.duration import minutes


def minutes_of(*steps):
    return minutes(lesson_from_json(lesson_file(*steps)))


def test_whole_hands_and_long_texts_take_longer():
    assert minutes_of({"kind": "name_card", "card": "上"}) == 1
    assert minutes_of(*[{"kind": "count_hu", "hand": "五五五"}] * 4) == 1
    assert minutes_of(*[{"kind": "count_hu", "hand": HAND}] * 4) == 6
    assert minutes_of({"kind": "text", "text": {"zh": "字" * 800}}) == 3
