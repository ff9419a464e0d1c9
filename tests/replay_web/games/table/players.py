"""A client at one table, and deals in which chosen cards lie in chosen places."""

from collections import Counter
from random import Random

from recorder.game.engine import dealt_size
from recorder.game.records import read_record
from recorder.game.replay import verify
from schemas.events import Deal
from schemas.rules import DEFAULT_RULES


def deal_with(*hands, wall="", dealer=0, seed=0, rules=DEFAULT_RULES):
    """These cards, written with spaces; the rest at random, but no other copy of them in a hand."""
    hands, wall = [text.split() for text in (*hands, "", "", "")[: rules.seats]], wall.split()
    named = Counter(sum(hands, wall))
    rest = list((Counter(rules.setup.deck) - named).elements())
    Random(seed).shuffle(rest)
    rest.sort(key=lambda card: card not in named)
    for seat, hand in enumerate(hands):
        hand += [rest.pop() for _ in range(dealt_size(seat, dealer) - len(hand))]
    return Deal(dealer=dealer, hands=hands, wall=wall + rest)


def plain_move(seen):
    """A win, else a pass, else the newest card."""
    kinds = {action["type"]: action for action in seen["actions"]}
    return kinds.get("win") or kinds.get("pass") or {"type": "discard", "card": seen["hand"][-1]}


class Player:
    def __init__(self, client, table_id, code=None):
        self.client, self.id, self.code = client, table_id, code
        self.path = f"/api/v1/tables/{table_id}"

    def get(self, **query):
        return self.client.get(self.path, query_string=query)

    def look(self, **query):
        return self.get(**query).json

    def post(self, route, **body):
        return self.client.post(f"{self.path}/{route}", json=body)

    def patch(self, **body):
        return self.client.patch(f"{self.path}/seat", json=body)

    def attempt(self, action, **body):
        return self.post("actions", **{"version": self.look()["version"], "action": action} | body)

    def do(self, **action):
        answer = self.attempt(action)
        assert answer.status_code == 200, answer.json
        return answer.json

    def play_until(self, reached):
        seen = self.look()
        while not seen["record"] and not reached(seen):
            seen = self.post("actions", version=seen["version"], action=plain_move(seen)).json
        return seen

    def record(self):
        """The finished game from this player's library, verified."""
        record = read_record(self.client.get(f"/api/v1/records/{self.look()['record']}").data)
        assert verify(record) is None
        assert record.events[-1].type in ("win", "exhausted")
        return record

    def play_out(self):
        self.play_until(lambda seen: False)
        return self.record()


def play_out_together(players, clock):
    """Everyone makes plain moves to the end of the game."""
    while not players[0].look()["record"]:
        for player in players:
            if (seen := player.look())["actions"]:
                player.post("actions", version=seen["version"], action=plain_move(seen))
        clock.wait(3)
    return players[0].record()


def at_next_game(player):
    return Player(player.client, player.post("next").json["id"], player.code)


def leave_together(players):
    """The quick way to a record: bots play the rest."""
    for player in players:
        player.post("leave")
    return players[0].record()
