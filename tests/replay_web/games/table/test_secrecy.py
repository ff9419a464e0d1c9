"""Two games that differ only in hidden cards look the same to a seat, byte for byte."""

import re
from random import Random

import pytest

from replay_web.platform.codes import spaced
from schemas.events import Deal
from tests.replay_web.games.table.players import deal_with

_LAST_CARDS = 4


def twin_deals(seed):
    """Seat 1 has a 统 of 孔 in one and of 化 in the other, and all else that is hidden is mixed."""
    first = deal_with("", "孔 孔 孔 孔", "化 化 化 化", seed=seed)
    hidden = [*first.hands[1][4:], *first.hands[2][4:], *first.wall[-_LAST_CARDS:]]
    Random(seed).shuffle(hidden)
    hands = [first.hands[0], ["化"] * 4 + hidden[:21], ["孔"] * 4 + hidden[21:42]]
    return first, Deal(dealer=0, hands=hands, wall=[*first.wall[:-_LAST_CARDS], *hidden[42:]])


class Listener:
    """Keeps all that a browser at this place would receive."""

    def __init__(self, player):
        self.player, self.heard = player, []
        self.seen = self.keep(player.get()).json

    def keep(self, answer):
        text = answer.text.replace(self.player.id, "ID").replace(self.player.code, "CODE")
        text = text.replace(spaced(self.player.code), "CODE")
        headers = {name: value for name, value in answer.headers if name != "Set-Cookie"}
        self.heard.append(
            (answer.status_code, headers, re.sub(r'data-(csrf|visitor)="\S+"', "", text))
        )
        return answer

    def poll(self):
        answer = self.keep(self.player.get(revision=self.seen["revision"], since=self.seen["step"]))
        self.seen = answer.json if answer.status_code == 200 else self.seen
        self.keep(self.player.get())


def play(friends, join, clock, deal, rules, people):
    """What seat 0 and a spectator or 歇家 receive, and when the other two could have claimed."""
    players = friends(deal, qing_tong=True, rules=rules, people=people)
    onlooker = players.pop() if people == 4 else join(players[0], watch=True)
    own, watcher = Listener(players[0]), Listener(onlooker)
    could_claim = []
    players[2].do(type="pass")
    players[1].do(type="tong", cards=deal.hands[1][:4])
    while own.seen["wall"] > _LAST_CARDS + 12:
        for player in players[1:]:
            seen = player.look()
            if seen["actions"] and seen["phase"] == "claim":
                could_claim.append((seen["step"], seen["seat"]))
            if seen["actions"]:
                thrown = {"type": "discard", "card": seen["hand"][-1]}
                player.do(**thrown if seen["phase"] == "turn" else {"type": "pass"})
                player.patch(arrange=True)
        own.poll()
        watcher.poll()
        version, actions = own.seen["version"], own.seen["actions"]
        for probe in (version, version + 1):
            own.keep(own.player.post("actions", version=probe, action={"type": "pass", "seat": 1}))
        own.keep(own.player.post("stand-in", seat=1))
        watcher.keep(onlooker.post("stand-in", seat=1))
        watcher.keep(onlooker.post("actions", version=version, action={"type": "pass", "seat": 1}))
        if actions:
            # It passes at once on some discards and claims others, so that both are compared.
            action = actions[0 if actions[0]["type"] == "dui" and version % 2 else -1]
            own.keep(own.player.post("actions", version=version, action=action))
        clock.wait(1)
    for path in ("/", "/play", f"/play/{own.player.id}", "/api/v1/records"):
        own.keep(own.player.client.get(path))
        watcher.keep(onlooker.client.get(path))
    return own.heard, watcher.heard, could_claim


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("seed", "preset", "people"), [(1, "source", 3), (2, "common", 3), (2, "jingzhou", 4)]
)
def test_hidden_cards_change_nothing_that_a_seat_receives(
    friends, join, clock, seed, preset, people
):
    first, second = (
        play(friends, join, clock, deal, {"preset": preset}, people) for deal in twin_deals(seed)
    )
    assert first[2] and second[2] and first[2] != second[2]
    assert len(first[0]) > 200
    assert first[0] == second[0]
    assert first[1] == second[1]
