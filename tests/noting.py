"""Noted games for tests: whole games with the cards that a writer did not see blanked."""

import json

from recorder.game.records import record_from_json, write_record
from recorder.game.replay import states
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


def taps_for(record, seats=()):
    """What someone who sees the hands of `seats` taps into a notebook, and at which event.

    A call's seat is always tapped. A `meld` is no tap, but the answer to "Which cards?" if asked.
    """
    for seat in seats:
        yield from ((0, {"do": "card", "card": card}) for card in record.events[0].hands[seat])
    seen, before = seen_events(record.events, seats), [None, *states(record)]
    for at, (event, state) in enumerate(zip(record.events, before, strict=False)):
        if event.type == "discard" or (event.type == "draw" and event.seat in seats):
            yield at, {"do": "card", "card": event.card}
        elif event.type not in ("deal", "draw", "pass"):
            fed = event.type == "win" and state.offered
            yield at, {"do": "call", "kind": "fed_win" if fed else event.type}
            if event.type == "exhausted":
                continue
            yield at, {"do": "seat", "seat": event.seat}
            if event.type != "win":
                yield at, {"do": "meld", "cards": seen[at].cards or ("?",) * len(event.cards)}
            elif event.seat not in seats:
                down = [meld.cards for meld in state.melds[event.seat] if meld.face_down]
                cards = (*sum(down, ()), *state.cards[event.seat])
                yield from ((at, {"do": "card", "card": card}) for card in cards)


def verdicts(review, seat):
    """A seat's decisions in a review's JSON, less event numbers, which count unseen passes."""
    (own,) = (each for each in review["seats"] if each["seat"] == seat)
    return [decision | {"event": None} for decision in own["decisions"]]
