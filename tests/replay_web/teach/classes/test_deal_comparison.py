"""Everyone's game of one set deal, side by side."""

import json
import re

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from recorder.game.replay import states
from recorder.game.view import view
from recorder.review import judge
from tests.replay_web.teach.classes.school import API, ok, play_out
from tests.replay_web.teach.classes.test_shared_device import sit


def throw(pupil, table, place):
    """Pass until a discard is due, then throw the card at this place among the choices."""
    path = f"{API}/tables/{table}"
    while True:
        seen = ok(pupil.get(path))
        discards = [action for action in seen["actions"] if action["type"] == "discard"]
        action = discards[place] if discards else seen["actions"][-1]
        ok(pupil.post(f"{path}/actions", json={"version": seen["version"], "action": action}))
        if discards:
            return action["card"]


def comparison(school, task):
    page = school.teacher.get(f"/teach/classes/{school.id}/tasks/{task}").text
    return json.loads(re.search(r'id="comparison">(.*?)</script>', page)[1])


def test_the_same_moves_meet_the_same_bots_and_get_the_same_result(school):
    task = school.set(kind="deal", bots="random")
    assert comparison(school, task) == {"results": [], "split": None}
    games = []
    for pupil in map(school.join, ("小梅", "阿强")):
        record = play_out(pupil, sit(school, pupil, task))
        events = pupil.get(f"{API}/records/{record}").json["events"]
        games.append([{**event, "ms": None} for event in events])
    assert games[0] == games[1]
    found = comparison(school, task)
    assert [each["names"] for each in found["results"]] == [["小梅", "阿强"]] and not found["split"]


def test_the_split_shows_the_rooms_choices_and_the_coachs_and_no_hidden_card(school):
    task, cards = school.set(kind="deal", bots="random"), []
    for name, place in (("小梅", 0), ("阿强", -1), ("小芳", -1)):
        pupil = school.join(name)
        cards.append(throw(pupil, sit(school, pupil, task), place))
    split = comparison(school, task)["split"]
    made = [(each["card"], each["names"]) for each in split["choices"] if each["count"]]
    assert made == [(cards[1], ["阿强", "小芳"]), (cards[0], ["小梅"])]
    assert sum(each["coach"] for each in split["choices"]) == 1 and split["reason"]
    assert [bool(seat["piles"]) for seat in split["board"]["seats"]] == [True, False, False]
    assert pupil.get(f"/teach/classes/{school.id}/tasks/{task}").status_code == 404


def test_the_coach_speaks_of_the_commonest_mistake_or_else_of_its_own_choice(school):
    record = play_game(["beginner"] * 3, 3)
    game = ok(school.teacher.post(f"{API}/records", json=json.loads(write_record(record))))["id"]
    state = next(each for each in states(record) if each.phase == "turn")
    seen = view(state, state.actor)
    judgement, discards = judge(seen), [each for each in seen.actions if each.type == "discard"]
    best, good, *_, bad, worst = (e.action for e in judgement.candidates if e.action in discards)
    assert [judgement.verdict(each).is_mistake for each in (good, bad)] == [False, True]
    task, names = school.set(kind="deal", record=game, bots="beginner"), iter("ABCDEFG")

    def reason_after(*actions):
        for action in actions:
            pupil = school.join(next(names))
            throw(pupil, sit(school, pupil, task), discards.index(action))
        return comparison(school, task)["split"]["reason"]

    assert reason_after(best, best, best, good) == str(judgement.hint().text)
    assert reason_after(worst, bad, bad) == str(judgement.verdict(bad).text)


def test_a_claim_against_a_pass_splits_the_room(school, won_record):
    game = ok(school.teacher.post(f"{API}/records", json=won_record.model_dump(mode="json")))["id"]
    task = school.set(kind="deal", record=game, bots="random")
    for name, kind in (("小梅", "dui"), ("阿强", "pass")):
        pupil = school.join(name)
        path = f"{API}/tables/{sit(school, pupil, task)}"
        seen, claims = ok(pupil.get(path)), False
        while not claims:
            by_kind = {action["type"]: action for action in seen["actions"]}
            claims = "dui" in by_kind
            action = by_kind[kind] if claims else seen["actions"][-1]
            body = {"version": seen["version"], "action": action}
            seen = ok(pupil.post(f"{path}/actions", json=body))
    split = comparison(school, task)["split"]
    made = [(each["text"][0], each["names"]) for each in split["choices"] if each["count"]]
    assert made == [("对", ["小梅"]), ("P", ["阿强"])] and "claim it or pass" in split["when"]
