"""Noted games for tests: whole games with the cards that a writer did not see blanked."""

import json

from recorder.game.records import record_from_json, write_record
from recorder.game.view import seen_events


def noted(record, seats=(), passes=None, groups=True):
    """A game as JSON, as written by someone who saw the hands of `seats`.

    The passes on a discard of the seats in `passes` are kept, by default the writer's own.
    """
    data = json.loads(write_record(record))
    seen, passes = seen_events(record.events, seats), seats if passes is None else passes
    public = seen_events(record.events, ())
    events = []
    for event, own, to_all in zip(data["events"], seen, public, strict=True):
        if event["type"] == "deal":
            event["wall"] = ["?"] * len(event["wall"])
            hands = enumerate(event["hands"])
            event["hands"] = [hand if at in seats else ["?"] * len(hand) for at, hand in hands]
        elif event["type"] == "draw" and not own.cards:
            event["card"] = "?"
        elif event["type"] in ("tong", "fan") and not own.cards:
            event["cards"] = ["?"] * len(event["cards"])
        elif event["type"] == "win":
            shown = [{"kind": each["kind"], "cards": each["cards"]} for each in event.pop("groups")]
            del event["main_jing"]
            event |= {"groups": shown} if groups else {}
        if to_all or event["seat"] in passes:
            events.append(event)
    return data | {"version": 2, "events": events}


def noted_record(record, seats=(), **how):
    return record_from_json(noted(record, seats, **how))
