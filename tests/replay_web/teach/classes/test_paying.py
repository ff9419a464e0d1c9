"""A game that pupils play from a record is paid for as that record's was."""

from random import Random

import pytest

from schemas.rules import Rules
from tests.replay_web.teach.classes.school import API, School, ok
from tests.tutorials.grading.samples import lesson_file
from tutorials.drafting.deals import fix_deal


@pytest.mark.parametrize("losers_pay", [True, False])
def test_a_set_deal_and_a_play_step_keep_their_records_paying(new_client, losers_pay):
    school = School(new_client)
    record = {
        "format": "huapai-record",
        "version": 1,
        "players": [{"name": name} for name in "ABC"],
        "match": {"paying": {"losers_pay": losers_pay, "extra": 3}},
        "events": [fix_deal(Random(1), 0, ["", "", ""], "", rules=Rules()).model_dump(mode="json")],
    }
    task = school.set(
        kind="deal", record=ok(school.teacher.post(f"{API}/records", json=record))["id"]
    )
    pupil = school.join("小花")
    file = lesson_file({"kind": "play", "record": "r", "goal": "finish"}, records={"r": record})
    lesson = ok(pupil.post(f"{API}/lessons", json=file))["id"]
    for path in (f"{school.path}/tasks/{task}", f"{API}/lessons/{lesson}/steps/s0"):
        table = ok(pupil.post(f"{path}/table"))["id"]
        said = "the losers pay the points and 3 more" in pupil.get(f"/play/{table}").text
        assert said == losers_pay, path
