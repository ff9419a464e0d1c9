"""Typed hands, score pads, and what holds for every request."""

from tests.compatibility.samples import (
    ANALYSIS,
    CHEAP,
    FAR,
    NOT_ROUND,
    READY,
    RULES,
    SCORE,
    WINNING,
    WINNING_SCORE,
)
from tests.compatibility.transcript import under

ENTRY = {
    "same": "size cards seen left possible_cards",
    "types": "text melds possible_melds",
}
PAD = {
    "same": "players title first_dealer losers_pay deal_passes mine shared totals wins next_dealer "
    f"{under('rules', RULES)} {under('games.*', 'winner hu fed_by')} "
    + under("lines.*", "dealer points changes totals"),
    "types": "id version",
}


def hands(visit):
    me = visit.visitor()
    me("POST /score", {"hand": WINNING}, **WINNING_SCORE)
    me("POST /score", {"hand": CHEAP}, **SCORE)
    me("POST /score", {"hand": CHEAP, "rules": {"min_hu": "11"}}, **SCORE)
    me("POST /score", {"hand": NOT_ROUND}, **SCORE)
    me("POST /score", {"hand": WINNING, "rules": {"preset": "common"}, "on_discard": "5h"}, **SCORE)
    nulls = {"rules": None, "seen": None, "on_discard": None, "unknown": 1}
    me("POST /score?unknown=1", {"hand": WINNING, **nulls}, **SCORE)
    me("POST /score", {"hand": WINNING.replace("礼", "禮"), "on_discard": ""}, **SCORE)
    me("POST /analyze", {"hand": READY}, **ANALYSIS)
    me("POST /analyze", {"hand": READY, "seen": "孔孔 己", "rules": {}}, **ANALYSIS)
    me("POST /analyze", {"hand": READY, "seen": ["孔", "花乙"]}, **ANALYSIS)
    me("POST /analyze", {"hand": FAR, "rules": {"preset": "common", "min_hu": 21}}, **ANALYSIS)
    me("POST /analyze", {"hand": NOT_ROUND, **nulls}, **ANALYSIS)
    me("POST /hands/read", {"hand": "人大上 对六六六", "seen": "上"}, **ENTRY)
    me("POST /hands/read", {"hand": "ren da 5h", "most": "3", "sort": False}, **ENTRY)
    me("POST /hands/read", {"hand": ""}, **ENTRY)
    me("POST /hands/explain", {"hand": "上大人"}, types="so_far")
    me("POST /hands/explain", {"hand": WINNING, "on_discard": "二"}, types="score headline")
    for hand in (READY, NOT_ROUND):
        me("POST /hands/explain", {"hand": hand}, types="headline waits discards nearest")

    for body in (None, b"{", [], {}, {"hand": 5}, {"hand": "上大人"}, {"hand": "上大X"}):
        me.refused("POST /score", body)
    for rules in ("common", {"preset": "none"}, {"min_hu": "many"}, {"no_such_rule": 1}):
        me.refused("POST /score", {"hand": WINNING, "rules": rules})
    me.refused("POST /score", {"hand": WINNING, "on_discard": "花九"})
    me.refused("POST /score", {"hand": "上" * 2001})
    me.refused("POST /score", {"hand": WINNING, "padding": "x" * 2**20})
    me.refused("POST /score", {"hand": WINNING}, headers={"Origin": "https://elsewhere.example"})
    me.refused("POST /score", {"hand": WINNING}, headers={"Content-Type": "text/plain"})
    me.refused("POST /analyze", {"hand": READY, "seen": "上上上上上"})
    me.refused("POST /hands/read", {"hand": "上大人", "most": 2})
    me.refused("POST /hands/explain", {"hand": f"{WINNING} 上"})
    me.refused("GET /score")
    me.refused("GET /no-such-route")

    def complaint(query="", language="en"):
        refusal = me.send(f"POST /score{query}", {"hand": "X"}, {"Accept-Language": language})
        return refusal.body["error"]["message"]

    english, chinese = complaint(), complaint(language="zh-CN")
    assert english != chinese == complaint("?lang=zh") == complaint()
    assert complaint("?lang=en") == english
    me.open("/", "/healthz", "/?lang=zh", "/rules", "/rules?preset=common", "/no-such-page")
    me.open("/calculator", f"/calculator?hand={READY}&seen=孔&on_discard=&preset=common&min_hu=11")
    me.open("/calculator?hand=X&min_hu=many")


def pads(visit):
    me, other = visit.visitor(), visit.visitor()
    players = {"players": ["东", "南", "西"]}
    me("POST /pads", players | {"unknown": 1}, **PAD)
    sheet = players | {
        "title": "周五",
        "first_dealer": 1,
        "rules": {"preset": "common"},
        "losers_pay": True,
        "deal_passes": True,
        "games": [{"winner": 1, "hu": 23}, {}, {"winner": 0, "hu": 42, "fed_by": 2}],
    }
    me.make("pad", "POST /pads", sheet, **PAD)
    pad = me("GET /pads/{pad}", **PAD)
    other.refused("GET /pads/{pad}")
    changed = pad | {"shared": True, "games": [*pad["games"], {"winner": 2, "hu": 17}]}
    me("PUT /pads/{pad}", changed, **PAD)
    me.refused("PUT /pads/{pad}", changed)
    me.refused("PUT /pads/{pad}", sheet)
    other("GET /pads/{pad}", **PAD)
    other.refused("PUT /pads/{pad}", changed)
    other.refused("DELETE /pads/{pad}")
    assert len(me("GET /pads/{pad}/csv").splitlines()) > len(changed["games"])
    me.refused("POST /pads", {"players": ["东"]})
    me.refused("POST /pads", players | {"games": [{"winner": 0, "hu": 3}]})
    me.open("/calculator/pads", "/calculator/pads?page=x", "/calculator/pads/{pad}")
    me("DELETE /pads/{pad}")
    me.refused("GET /pads/{pad}")
