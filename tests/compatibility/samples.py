"""What the questions are asked about, and the documented fields that several areas share."""

import base64
import json

from tests.compatibility.transcript import RELEASES, under

FIRST = RELEASES / "1"
#: Seat 2 deals, discards at event 4, and wins with 20 胡 at event 47.
RECORD = json.loads((FIRST / "record.json").read_bytes())
DECK = json.loads((FIRST / "deck.json").read_bytes())
PICTURE = base64.b64decode(DECK["faces"]["花五"].partition(",")[2])

OTHER_DISCARD = {"type": "discard", "seat": 2, "card": "大"}
BRANCH = RECORD | {"events": [*RECORD["events"][:4], OTHER_DISCARD], "notes": []}
OUT_OF_TURN = BRANCH | {"events": [*RECORD["events"][:4], OTHER_DISCARD | {"seat": 0}]}

GROUPS = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 对:六六六"
WINNING, READY, NOT_ROUND = f"{GROUPS} 二四", f"{GROUPS} 孔", f"{GROUPS} 二八"
CHEAP = "上大人 可知礼 化三千 七十土 八九子 孔乙己 二二二 四四四 六八"
FAR = "上上大 可可礼 化三三 七十十 八九九 孔孔己 五花五二 四四六 土"

STEPS = {
    "read": {"kind": "text", "text": {"en": "Look at [[上大人]]."}, "cards": ["上"]},
    "name": {"kind": "name_card", "card": "六", "options": ["十", "土"]},
    "find": {"kind": "find_card", "card": "六", "options": ["十", "土"]},
    "choose": {
        "kind": "choice",
        "text": {"en": "Which?"},
        "options": [{"text": {"en": "This"}}, {"text": {"en": "That"}, "right": True}],
    },
    "pick": {"kind": "pick_group", "hand": "五三花五知五", "group": "kan"},
    "arrange": {"kind": "arrange", "hand": "上大人可知礼"},
    "count": {
        "kind": "count_hu",
        "hand": "五五花五",
        "main_jing": "五",
        "hints": [{"en": "It is the 主精."}],
        "explanation": {"en": "It doubles."},
    },
    "main": {"kind": "main_jing", "hand": WINNING},
    "move": {
        "kind": "move",
        "record": "game",
        "event": 3,
        "only_accepted": True,
        "accept": [{"type": "discard", "card": "大"}],
    },
    "walk": {"kind": "walk", "record": "game", "start": 1, "end": 4},
    "play": {"kind": "play", "record": "game", "event": 46, "seat": 2, "goal": "win"},
}
LESSON = {
    "format": "huapai-lesson",
    "version": 1,
    "title": {"en": "Every kind", "zh": "各种题"},
    "steps": [{"id": name} | step for name, step in STEPS.items()],
    "records": {"game": RECORD},
    "school": "An unknown field",
}
FAULTY_LESSON = LESSON | {"steps": [{"id": "none", **STEPS["pick"], "hand": "上大人"}]}

RULES = "min_hu win_on_discard fan_on_discard main_jing wild_table zhao_table"
#: With those that came after the first release.
LATER_RULES = f"{RULES} seats wilds jing max_dui black_dui_bonus hidden_wild regroup_tong points"
SCORE = {"same": "round wins hu points main_jing bonus", "types": "groups"}
WINNING_SCORE = SCORE | {
    "same": f"{SCORE['same']} {under('groups.@cards', 'kind hu reasons.@code.hu')}"
}
ANALYSIS = {
    "same": "distance shape_distance accepted waits.@card.left waits.@card.hu "
    + under("discards.@card", "distance accepts faces"),
    "types": under("nearest.*", "keep missing spare groups hu points"),
}
REVIEW = " ".join(
    [
        "version",
        under("seats.*", "seat name accuracy? counts mistakes"),
        under("seats.*.decisions.*", "event played grade? ungraded? loss? kind? reason? facts?"),
        under(
            "seats.*.decisions.*.candidates.*",
            "action name grade? distance? accepts faces chance points hu noise risk",
        ),
        under("steps.*.*", "distance? waits chance points"),
        under("steps.*.*.waits.*", "card? left? hu?"),
        under("turning_points.*", "event? seat? swing? cause? text?"),
    ]
)
