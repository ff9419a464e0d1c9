"""Live tables. Values are kept only where no bot has had a choice yet."""

from tests.compatibility.samples import RECORD, RULES
from tests.compatibility.transcript import includes, under

VIEW = (
    "seat? hand actions version phase turn? offered? wall dealer rules step revision history "
    "seats.*.count seats.*.melds seats.*.discards clock? players match? piles? help? result? "
    "record? history.*.type? history.*.seat? history.*.cards?"
)
POSITION = (
    "seat hand actions phase turn offered wall dealer step clock record "
    f"{under('rules', RULES)} {under('history.*', 'type seat cards')} "
    + under("seats.*", "count discards melds.*.kind melds.*.cards")
)
BOTS_THEN_ME = ["greedy", "greedy", "human"]


def against_bots(visit):
    me, other = visit.visitor(), visit.visitor()
    me("POST /tables", types="id code")
    options = {"seats": BOTS_THEN_ME, "seed": 7, "name": " 东 ", "help": True, "games": 2}
    options |= {"rules": {"min_hu": 11}, "timers": False, "losers_pay": True, "deal_passes": True}
    me.make("table", "POST /tables", options | {"unknown": 1}, types="code")
    dealt = f"seat hand actions phase dealer clock {under('rules', RULES)}"
    view = me("GET /tables/{table}", same=dealt, types=VIEW)
    visit.ids["revision"] = view["revision"]
    me("GET /tables/{table}?revision={revision}")
    me("GET /tables/{table}?revision=x&since=y", same="hand")
    me("GET /tables/{table}?since=-1", types="history.*.table")
    other.refused("GET /tables/{table}")
    me("POST /tables/{table}/help", {"ask": "why"}, types="text")
    me.refused("POST /tables/{table}/help", {"ask": "everything"})

    view = me("PATCH /tables/{table}/seat", {"arrange": True, "help": False}, types=VIEW)
    piles = [view["hand"][start::9] for start in range(9)]
    me("PATCH /tables/{table}/seat", {"piles": piles, "trustee": False}, same="piles")
    me("PATCH /tables/{table}/seat", same="piles")
    me.refused("PATCH /tables/{table}/seat", {"piles": "none"})
    move = {"version": view["version"], "action": {"type": "pass"}}
    me.refused("POST /tables/{table}/actions", move | {"version": view["version"] + 9})
    me.refused("POST /tables/{table}/actions", move | {"version": str(view["version"])})
    me.refused("POST /tables/{table}/actions", move | {"action": {"type": "discard", "card": "上"}})
    me.refused("POST /tables/{table}/actions")
    me.refused("POST /tables/{table}/next")
    view = me("POST /tables/{table}/actions?since=0", move | {"warn": True}, types=VIEW)
    me.refused("POST /tables/{table}/take-back", {"version": view["version"] + 9})
    me("POST /tables/{table}/take-back", {"version": view["version"]}, same=dealt, types=VIEW)
    me.open("/play", "/play/{table}")
    me.play_out("{table}")
    me("GET /tables/{table}", same="phase actions", types=f"{VIEW} record result match")
    me.make("next", "POST /tables/{table}/next")
    me("GET /tables/{next}", same="seat record", types=VIEW)
    me("POST /tables/{next}/leave", types=VIEW)
    for wrong in ({"seats": ["human"]}, {"seats": ["greedy"] * 3}, {"seed": "7"}, {"games": 0}):
        me.refused("POST /tables", wrong)

    game = me.make("game", "POST /records", RECORD)["id"]
    parent = {"record": game, "event": 46}
    other.refused("POST /tables", {"parent": parent})
    me.make("branch", "POST /tables", {"seats": BOTS_THEN_ME, "parent": parent, "help": True})
    view = me("GET /tables/{branch}", same=POSITION.replace("actions", "actions.*.type"))
    me("POST /tables/{branch}/help", {"ask": "hint"}, types="action.type name text")
    move = {"version": view["version"], "warn": True}
    blunder = move | {"action": {"type": "discard", "card": "花三"}}
    me("POST /tables/{branch}/actions", blunder, same="phase hand", types="warning")
    win = move | {"action": {"type": "win"}, "warn": False}
    view = me("POST /tables/{branch}/actions", win, same=POSITION.replace("record", ""), types=VIEW)
    visit.ids["played"] = view["record"]
    assert includes(me("GET /records/{played}")["events"], RECORD["events"])


def among_people(visit):
    host, guest, watcher = visit.visitor(), visit.visitor(), visit.visitor()
    host.refused("POST /tables", {"seats": ["human"] * 3, "seed": 1})
    code = host.make("table", "POST /tables", {"seats": ["human"] * 3}, types="code")["code"]
    visit.ids["code"] = code
    host("GET /tables/{table}", same="seat phase hand actions", types=VIEW)
    guest.open("/play/join?code={code}")
    guest.refused("POST /tables/{table}/join", {"code": "wrong"})
    guest("POST /tables/{table}/join", {"code": code, "name": "南"}, same="seat phase", types=VIEW)
    guest("POST /tables/{table}/leave", same="seat phase")
    guest("POST /tables/{table}/join", {"code": code, "name": None}, same="seat")
    guest("POST /tables/{table}/join", same="seat")
    host.refused("POST /tables/{table}/stand-in", {"seat": 2, "bot": "nobody"})
    host.refused("POST /tables/{table}/stand-in", {"seat": 3})
    host("POST /tables/{table}/stand-in", {"seat": 2}, same="seat", types=VIEW)
    watcher.refused("POST /tables/{table}/join", {"code": code})
    watching = {"code": code, "watch": True}
    watcher("POST /tables/{table}/join", watching, same="seat hand actions", types=VIEW)
    host.refused("POST /tables/{table}/help", {"ask": "hint"})
    host.refused("POST /tables/{table}/take-back", {"version": 0})
    guest("POST /tables/{table}/leave", {"unknown": 1}, same="actions", types=VIEW)

    host.make("timed", "POST /tables", {"timers": True, "seed": 7})
    host("GET /tables/{timed}", same="clock.seat", types="clock.left clock.limit")
    assert host.first_event("/tables/{timed}/stream").isdigit()
