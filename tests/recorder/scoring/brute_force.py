"""A plain scorer that shares no code with ours: every way to deal the cards into groups."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, product

SENTENCES = [
    *["上大人", "可知礼", "化三千", "七十土", "八九子", "孔乙己"],
    *("乙二三四五六七八九十"[at : at + 3] for at in range(8)),
]
RED = "上大人可知礼"
SETS = {
    "kan": (2, 1, 5, 1),
    "tong": (4, 2, 5, 2),
    "fan": (8, 4, 5, 4),
    "dui": (1, 0, 3, 1),
    "zhao": (2, 1, 3, 2),
    "zhaofan": (4, 2, 3, 4),
}


@lru_cache(maxsize=10_000)
def arrangements(cards, kou_left=True):
    """Each card is (character, flowered, came from a discard, is a 别杠)."""
    if not cards:
        return set() if kou_left else {()}
    first, rest, found = cards[0], cards[1:], set()
    for size in (2, 1) if kou_left else (2,):
        for others in set(combinations(rest, size)):
            group = (first, *others)
            characters = {card[0] for card in group}
            if len(characters) == 1:
                kind = "pair" if size == 1 else "dui" if any(c[2] for c in group) else "kan"
            elif len(characters) == len(group) and any(characters <= set(s) for s in SENTENCES):
                kind = "run"
            else:
                continue
            left = tuple(sorted((Counter(rest) - Counter(others)).elements()))
            for more in arrangements(left, kou_left and size == 2):
                found.add(tuple(sorted([(kind, group), *more])))
    return found


def group_hu(kind, cards, main, rules):
    jings = rules.setup.jing
    if kind in ("run", "pair"):
        red_sentence = len(cards) == 3 and cards[0][0] in RED
        return red_sentence + sum(((c in jings) + f) * (1 + (c == main)) for c, f, *_ in cards)
    character, flowers = cards[0][0], sum(card[1] for card in cards)
    if rules.zhao_table == "as_tong":
        kind = {"zhao": "tong", "zhaofan": "fan"}.get(kind, kind)
    red, black, base, times = SETS[kind]
    if character not in jings:
        return red if character in RED else black + flowers
    value = base + flowers
    if rules.wild_table != "standard" and base == 5:
        value = {3: 9, 4: 12}.get(flowers, value)
    if rules.wild_table == "highest" and kind == "kan" and flowers == 3:
        value = 12 if sum(card[3] for card in cards) == 2 else value
    return value * times * (1 + (character == main))


def layings(cards, extra, after=""):
    """Every way to take 统 and 泛 with so many extra cards out of these, and what is left."""
    if not extra:
        yield [], cards
    for character in sorted({card[0] for card in cards if card[0] > after}):
        same = [card for card in cards if card[0] == character and not card[2]]
        for kind, more in [("tong", 1), ("fan", 2)][:extra]:
            for meld in set(combinations(same, 3 + more)):
                rest = tuple(sorted((Counter(cards) - Counter(meld)).elements()))
                for melds, left in layings(rest, extra - more, character):
                    yield [(kind, meld), *melds], left


def best_hu(hand, rules, on_discard=None):
    """None if the hand is not 圆."""
    held, fixed, extra = list(hand.cards), [], 0
    for meld in hand.melds:
        if rules.regroup_tong and meld.kind in ("tong", "fan") and not meld.claimed:
            held += meld.cards
            extra += len(meld.cards) - 3
        else:
            cards = [(meld.character, len(c) == 2, False, c == "别杠") for c in meld.cards]
            fixed.append((meld.kind, cards))
    jings = rules.setup.jing
    claimed = held.index(on_discard) if on_discard else None
    totals = []
    for faces in product(*(jings if card == "别杠" else card[-1] for card in held)):
        cards = sorted(
            (c, len(held[at]) == 2, at == claimed, held[at] == "别杠") for at, c in enumerate(faces)
        )
        ways = [
            [*loose, *laid, *fixed]
            for laid, left in layings(tuple(cards), extra)
            for loose in arrangements(left)
        ]
        for groups in ways:
            in_sets = Counter(card[0] for kind, some in groups if kind != "run" for card in some)
            if max(in_sets.values(), default=0) > 5:
                continue
            count = Counter(card[0] for _, some in groups for card in some if card[0] in jings)
            most = max(count.values(), default=0) if rules.main_jing == "most_held" else 0
            black_duis = sum(k == "dui" and some[0][0] not in (*RED, *jings) for k, some in groups)
            bonus = black_duis // 3 if rules.black_dui_bonus else 0
            totals += [
                sum(group_hu(*group, main, rules) for group in groups) + bonus
                for main in [jing for jing in count if count[jing] >= most] or [None]
            ]
    return max(totals, default=None)
