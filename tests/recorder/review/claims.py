"""What each sentence of a reason claims, checked against the position without the review's code.

Cards are counted from the view, and 胡 by brute force. Distances come from the solver, which has
its own oracle. Only chances, risks and the worth of a win are taken from the coach.
"""

from collections import Counter
from functools import cached_property
from itertools import combinations

from recorder.coach import evaluate
from recorder.game.holding import Holding, after
from recorder.hands.groups import SENTENCES, Hand, Meld
from recorder.hands.notation import parse_cards
from recorder.hands.restrictions import discardable
from recorder.scoring.hu_table import points_for
from recorder.solver.analysis import load_solver
from schemas.cards import CHARACTER, FACES, WILD
from schemas.events import MakeMeld
from tests.recorder.scoring.brute_force import best_hu, group_hu

GROWN = {"kan": "tong", "tong": "fan", "zhao": "zhaofan"}
CLAIMS = {}


def characters(cards):
    return Counter(CHARACTER[card] for card in cards)


class Side:
    """One of the two moves that a reason compares."""

    def __init__(self, view, candidate, plan):
        self.view, self.rules, self.figures, self.plan = view, view.rules, candidate, plan
        self.action = candidate.action
        self.thrown = getattr(self.action, "card", None) or candidate.then_throws
        self.melded = holding = after(view, self.action)
        if then_throws := plan.then_throws if plan else candidate.then_throws:
            holding = holding.discard(then_throws)
        self.hand, self.seen = holding
        self.left = Counter(view.rules.setup.deck) - Counter((*self.hand.all_cards, *self.seen))

    @cached_property
    def _solved(self):
        return load_solver().useful_faces(self.hand, self.rules, self.seen)

    @property
    def distance(self):
        return self._solved[0]

    @property
    def least_distance(self):
        """After a 对, with whichever discard."""
        if self.action.type != "dui":
            return load_solver().distance(self.melded.hand, self.rules, self.melded.seen)
        cards = discardable(self.melded.hand.cards, self.rules)
        holdings = (self.melded.discard(card) for card in cards)
        found = (load_solver().distance(hand, self.rules, seen) for hand, seen in holdings)
        return min(each for each in found if each is not None)

    @property
    def helpful(self):
        return self._solved[1]

    @property
    def accepts(self):
        return sum(self.left[face] for face in self.helpful)

    @cached_property
    def waits(self):
        hu = {face: best_hu(self.hand.add(face), self.rules) for face in self._solved[1]}
        assert all(each >= self.rules.min_hu for each in hu.values())
        return list(hu)

    @property
    def is_short(self):
        return load_solver().shape_distance(self.hand, self.seen, self.rules) < self.distance

    def wins_with(self, cards, hu):
        """Whether these unseen cards, and no others, make a win of so many 胡."""
        rest = (self.left - Counter(cards)).elements()
        rules = self.rules.model_copy(update={"min_hu": hu})
        return load_solver().distance(self.planned_hand, rules, (*self.seen, *rest)) is not None

    @property
    def planned_hand(self):
        """With the 统 or 泛 that the plan makes after the move, and any card that it lacks."""
        holding = Holding(self.hand, self.seen)
        if self.plan and self.plan.then_melds:
            holding = holding.declare(self.figures.then_melds)
        for group in self.plan.groups if self.plan else ():
            if len(group.cards) > 3 and not group.melded:
                holding = Holding(
                    Hand((*holding.hand.cards, *group.missing), holding.hand.melds), self.seen
                )
                laid = any(meld.character == group.characters[0] for meld in holding.hand.melds)
                for size in range(5 if laid else 4, len(group.cards) + 1):
                    kind = "tong" if size == 4 else "fan"
                    holding = holding.declare(MakeMeld(type=kind, seat=0, cards=group.cards[:size]))
        return holding.hand

    def set_hu(self, kind, cards, character):
        placed = [(character, card != character, False, card == WILD) for card in cards]
        return group_hu(kind, placed, self.plan.main_jing, self.rules)

    @property
    def meld_hu(self):
        meld = self.melded.hand.melds[-1]
        return self.set_hu(meld.kind, meld.cards, meld.character)

    def group(self, summary):
        """The plan's group whose held cards these are."""
        cards = Counter(parse_cards(summary[0]))
        found = [g for g in self.plan.groups if Counter(g.cards) - Counter(g.missing) == cards]
        assert found, summary
        return max(found, key=lambda group: group.differs)

    def has_set_of(self, character):
        return any(group.characters.startswith(character * 3) for group in self.plan.groups)

    def can_make(self, *summaries):
        cards = [card for summary in summaries for card in parse_cards(summary[0])]
        return characters(cards) <= characters(self.planned_hand.cards)


class Case:
    """`worse` and `better` are the same side if the reason tells of one move alone."""

    def __init__(self, view, ranked, worse, better):
        self.view, self.rules, self.ranked = view, view.rules, ranked
        self.worse, self.better = worse, better
        #: Whether the sentence says that the worse move still has the richer hand.
        self.admits_richer = False
        self.held = characters(view.hand.cards)
        self.left = Counter(view.rules.setup.deck) - Counter((*view.hand.all_cards, *view.seen))

    def supply(self, name):
        own = sum(n for face, n in self.left.items() if name in (face, CHARACTER[face]))
        return [own, self.left[WILD] * (CHARACTER[name] in self.rules.setup.jing)]

    def check(self, fact):
        """The values that mean the same in every sentence, and then the sentence's own claim."""
        worse, better = self.worse.figures, self.better.figures
        if "supply" in fact:
            assert fact["supply"] == self.supply(fact.get("character") or fact["card"])
        if "its_chance" in fact:
            is_risk = "safer" in fact["code"]
            figures = (worse.risk, better.risk) if is_risk else (worse.chance, better.chance)
            assert (fact["chance"], fact["its_chance"]) == figures
            assert (round(100 * figures[0]) > round(100 * figures[1])) == is_risk
            assert round(100 * figures[0]) != round(100 * figures[1])
        if "more" in fact:
            assert abs(better.points_per_win / worse.points_per_win - 1 - fact["more"]) <= 0.0501
        if fact.get("average"):
            assert fact["average"] == round(better.points_per_win)
        if "rival" in fact:
            assert names(fact["rival"], self.worse)
        if "least" in fact:
            assert fact["least"] == self.rules.min_hu
        assert CLAIMS[fact["code"]](self, fact)


def claim(*codes):
    def register(check):
        CLAIMS.update(dict.fromkeys(codes, check))
        return check

    return register


def names(summary, side):
    kind, *cards = summary
    own = getattr(side.action, "cards", None) or [getattr(side.action, "card", None)]
    return kind == side.action.type and all(
        card in own or card in characters(own) for card in cards
    )


def check_plan(side):
    """The plan is a winning hand, made of the cards that the move leaves and of unseen ones."""
    plan, rules = side.plan, side.rules
    assert (plan.chance, plan.risk) == (side.figures.chance, side.figures.risk)
    if side.action.type == "win":
        assert plan.hu == side.action.hu and not plan.missing
        return
    if not plan.groups:
        assert side.distance is None
        return
    cards = Counter(card for group in plan.groups for card in group.cards)
    assert cards + Counter(plan.spare) == Counter(side.hand.all_cards) + Counter(plan.missing)
    assert Counter(plan.missing) <= side.left and not set(plan.missing) & set(plan.spare)
    assert len(plan.groups) == 9 and [group.kind for group in plan.groups].count("kou") == 1
    assert all(g.characters in SENTENCES for g in plan.groups if g.kind == "ju")
    assert plan.distance == side.least_distance
    assert len(plan.missing) >= side.distance or plan.puts_off or plan.then_melds
    unmade = (group for group in plan.groups if group.cards[3:] and not group.melded)
    later = Counter(card for group in unmade for card in group.missing)
    planned = side.planned_hand
    loose = Counter(planned.cards) + Counter(plan.missing) - later - Counter(plan.spare)
    as_laid = rules.model_copy(update={"regroup_tong": plan.regroups})
    is_meld = plan.puts_off or hasattr(side.action, "cards")
    hu = best_hu(Hand(tuple(loose.elements()), planned.melds), as_laid if is_meld else rules)
    assert plan.hu == hu >= rules.min_hu


# What a discard does.


@claim("throws", "cheapens")
def _(case, fact):
    return fact["card"] == case.worse.thrown


@claim("keeps_richer")
def _(case, fact):
    """The worse move is nearer a cheaper win, and the better plan's cards would win as much."""
    worse, plan = case.worse, case.better.plan
    assert (fact["hu"], fact["distance"]) == (plan.hu, len(plan.missing))
    is_cheaper = worse.distance < case.better.distance and worse.plan.hu < plan.hu
    return is_cheaper and worse.wins_with(plan.missing, plan.hu)


def wins_sooner_with(side, hu):
    """Whether the discard, with nothing else thrown, is as near a win of so many 胡 as any."""
    (hand, seen), rules = side.melded, side.rules.model_copy(update={"min_hu": hu})
    return load_solver().distance(hand, rules, seen) == side.least_distance


@claim("ready_but_costs", "nearer_but_costs", "ready_but_costs_meld")
def _(case, fact):
    worse, better = case.worse, case.better
    assert (worse.least_distance == 1) == fact["code"].startswith("ready")
    if "meld" in fact:
        assert may_still_meld(case) and worse.plan.puts_off
    else:
        assert worse.least_distance < better.distance and worse.plan.then_throws == better.thrown
    discards = tuple(action for action in case.view.actions if action.type == "discard")
    alone = evaluate(case.view._replace(actions=discards))
    assert fact["chance"] == next(each.chance for each in alone if each.action == worse.action)
    is_smaller = fact["hu"] < min(worse.plan.hu, better.plan.hu)
    return is_smaller and wins_sooner_with(worse, fact["hu"])


@claim("if_hurried")
def _(case, fact):
    worse, better = case.worse, case.better
    return (worse.distance, -worse.accepts) < (better.distance, -better.accepts)


@claim("nearer_if_cheap")
def _(case, fact):
    worse = case.worse
    return worse.distance < min(case.better.distance, len(worse.plan.missing))


@claim("but_rarer", "and_leads")
def _(case, fact):
    """The worse move is as near a win that pays as the better plan does, or nearly."""
    worse, plan = case.worse, case.better.plan
    case.admits_richer = True
    paid = points_for(plan.hu, case.rules)
    least = min(plan.hu - 1, *(n for n in range(plan.hu + 1) if points_for(n, case.rules) == paid))
    rules = case.rules.model_copy(update={"min_hu": least})
    as_near = load_solver().distance(worse.hand, rules, worse.seen) <= len(plan.missing)
    return as_near and worse.plan.hu < plan.hu


@claim("quicker_but", "prefers_richer")
def _(case, fact):
    worse, better = case.worse, case.better
    nearer = (worse.distance, -worse.accepts) < (better.distance, -better.accepts)
    richer = better.figures.points_per_win > worse.figures.points_per_win
    return nearer and richer and worse.figures.chance > better.figures.chance


@claim("nearer_but", "prefers_further")
def _(case, fact):
    richer = case.better.figures.points_per_win > case.worse.figures.points_per_win
    return richer and case.worse.distance < case.better.distance


@claim("richer_but", "prefers_quicker")
def _(case, fact):
    worse, better = case.worse, case.better
    nearer = (better.distance, -better.accepts) < (worse.distance, -worse.accepts)
    return (
        nearer and worse.plan.hu > better.plan.hu and worse.figures.chance < better.figures.chance
    )


@claim("danger", "risk", "dui_risks")
def _(case, fact):
    risk = case.worse.figures.risk
    return case.rules.win_on_discard and fact.get("chance", risk) == risk > case.better.figures.risk


@claim("danger_unseen")
def _(case, fact):
    melded = [card for meld in case.view.hand.melds for card in meld.cards]
    on_table, rival = characters([*case.view.seen, *melded]), case.better.thrown
    return not on_table[CHARACTER[fact["card"]]] and (not rival or on_table[CHARACTER[rival]])


@claim("risk_and_price")
def _(case, fact):
    return case.view.paying.losers_pay and fact["points"] > 0


@claim("kills_hand", "meld_kills_hand")
def _(case, fact):
    return case.worse.distance is None


@claim("threw_wild")
def _(case, fact):
    return case.worse.thrown == WILD and set(characters(fact["faces"])) == {*case.rules.setup.jing}


@claim("threw_flower")
def _(case, fact):
    return fact["card"] == f"花{case.better.thrown}"


def lists(named, faces):
    """Whether just these faces are named, a plain card standing for its flower too."""
    return set(named) <= set(faces) and all({face, CHARACTER[face]} & set(named) for face in faces)


def lists_the_waits(side, fact):
    return side.distance == 1 and lists(fact["faces"], side.waits)


@claim("ready_but_narrow", "nearer_but_narrow", "nearer_but_few", "dui_narrows", "meld_narrows")
@claim("narrow_and_loses", "ready_narrow_and_loses", "dui_narrows_kan")
def _(case, fact):
    assert "group" not in fact or is_split(case, fact["group"])
    worse, better = case.worse, case.better
    fewer = fact["count"] == worse.accepts < better.accepts and worse.distance < better.distance
    assert fact["code"] != "ready_but_narrow" or lists_the_waits(worse, fact)
    return fewer and ("faces" not in fact or lists(fact["faces"], worse.helpful))


def is_split(case, summary):
    return case.better.can_make(summary) and not case.worse.can_make(summary)


def held_characters(summary):
    wilds = iter(summary[1])
    cards = parse_cards(summary[0])
    return "".join(next(wilds, "") if card == WILD else CHARACTER[card] for card in cards)


@claim("breaks_sentence")
def _(case, fact):
    return is_split(case, fact["group"]) and held_characters(fact["group"]) in SENTENCES


@claim("breaks_kan", "breaks_rich_kan")
def _(case, fact):
    group = case.better.group(fact["group"])
    return is_split(case, fact["group"]) and group.kind == "kan" and not group.missing


@claim("breaks_kou", "splits")
def _(case, fact):
    return is_split(case, fact["group"]) and len(parse_cards(fact["group"][0])) == 2


@claim("one_short", "one_short_but_wild")
def _(case, fact):
    named = sum(cards.count(WILD) for cards, _ in fact["groups"])
    has_wild = case.held[WILD] > named and fact["card"] in case.rules.setup.jing
    assert has_wild == ("wild" in fact["code"])
    return case.better.can_make(*fact["groups"]) and not case.worse.can_make(*fact["groups"])


@claim("splits_pair")
def _(case, fact):
    cards = parse_cards(fact["group"][0])
    alike = set(characters(cards)) <= {fact["character"], WILD} and len(cards) == 2
    return alike and is_split(case, fact["group"]) and any(fact["supply"])


def completes(summary, character):
    return sorted(held_characters(summary) + character) in map(sorted, SENTENCES)


@claim("splits_wait")
def _(case, fact):
    """A card that is held is never said to be awaited."""
    return is_split(case, fact["group"]) and all(
        completes(fact["group"], each) and not case.held[each] and any(case.supply(each))
        for each in fact["choice"]
    )


@claim("splits_wait_for_another")
def _(case, fact):
    character, busy = fact["character"], fact["its_group"]
    in_use = character in characters(parse_cards(busy[0])) and case.better.group(busy)
    return is_split(case, fact["group"]) and completes(fact["group"], character) and in_use


@claim("gives_up_start", "gives_up_kou")
def _(case, fact):
    card = CHARACTER[case.worse.thrown]
    return any(
        characters(group.cards) - characters(group.missing) == Counter(card)
        and fact.get("sentence", group.characters) == group.characters
        and (group.kind == "kou") == ("sentence" not in fact)
        for group in case.better.plan.groups
    )


@claim("gives_up_kan")
def _(case, fact):
    character = CHARACTER[case.worse.thrown]
    kans = (g for g in case.better.plan.groups if g.characters == character * 3)
    return any(
        len(kan.missing) == 2 and fact["hu"] == case.better.set_hu("kan", kan.cards, character)
        for kan in kans
    )


@claim("and_short")
def _(case, fact):
    return case.worse.is_short and not case.better.is_short


@claim("and_then")
def _(case, fact):
    return is_split(case, fact["group"])


@claim("loses_scorer", "loses_jing", "loses_needed_hu", "and_scorer")
def _(case, fact):
    assert fact["code"] != "and_scorer" or case.worse.plan.hu < case.rules.min_hu + 4
    assert fact["code"] != "loses_needed_hu" or case.worse.is_short
    card = case.worse.thrown
    character = CHARACTER[card]
    if "kind" in fact:
        held = case.held[character] + case.held[WILD] * fact["with_wild"]
        assert {2: "kan", 3: "tong"}[held] == fact["kind"] and any(case.supply(character))
        assert case.held[WILD] or not fact["with_wild"]
    hu = case.better.set_hu("run", [card], character)
    held = characters(case.view.hand.all_cards)
    is_most = all(held[character] + held[WILD] >= held[jing] for jing in case.rules.setup.jing)
    is_halved = character == case.better.plan.main_jing and not is_most
    return fact["hu"] == hu // (1 + is_halved) > 0


def check_filled(case, fact, kan):
    """Of two moves as near, neither is blamed for a quick win that the other's plan passes up."""
    worse, better = case.worse, case.better
    need = better.plan.missing
    is_quicker = worse.distance == better.distance == len(worse.plan.missing) < len(need)
    if is_quicker and worse.thrown and better.thrown and not better.plan.regroups:
        assert not worse.wins_with(need, better.plan.hu - 1)
    for sentence, _ in fact.get("groups", ()):
        filled = [g for g in case.worse.plan.groups if sentence in (g.characters, "".join(g.cards))]
        assert any(characters(group.cards) & characters(kan.cards) for group in filled)


@claim("splits_rich_pair", "forgoes_kan", "forgoes_kan_for", "pair_stays_kou")
def _(case, fact):
    group = case.better.group(fact["group"])
    hu = case.better.set_hu("kan", group.cards, fact["character"])
    check_filled(case, fact, group)
    assert group.missing == (fact["card"],)
    is_kou = any(g.characters == fact["character"] * 2 for g in case.worse.plan.groups)
    assert is_kou or fact["code"] != "pair_stays_kou"
    assert [fact["character"] * 2, ""] not in fact.get("groups", ())
    split = fact["code"] != "splits_rich_pair" or is_split(case, fact["group"])
    return split and fact["hu"] == hu and not case.worse.has_set_of(fact["character"])


@claim("spends_kan", "spends_kan_on")
def _(case, fact):
    kan = case.better.group(fact["group"])
    check_filled(case, fact, kan)
    return not kan.missing and not case.worse.has_set_of(fact["character"])


def grown_hu(case, group):
    character = group.characters[0]
    assert any(case.supply(character)) and not group.missing
    card = character if case.left[character] else f"花{character}"
    return case.better.set_hu(GROWN[group.kind], (*group.cards, card), character)


@claim("worth", "may_grow")
def _(case, fact):
    kans = (g for g in case.better.plan.groups if g.kind == "kan" and not g.missing)
    return any(
        fact["hu"] == case.better.set_hu("kan", kan.cards, kan.characters[0])
        and (
            "its_hu" not in fact
            or (any(case.supply(kan.characters[0])) and fact["its_hu"] == grown_hu(case, kan))
        )
        for kan in kans
    )


@claim("aims_to_grow")
def _(case, fact):
    assert fact["its_hu"] == case.better.plan.hu
    group = case.better.group(fact["group"])
    now = case.better.set_hu(group.kind, group.cards, fact["character"])
    return fact["hu"] == grown_hu(case, group) - now


@claim("no_room_for")
def _(case, fact):
    return fact["card"] in case.worse.plan.spare and fact["card"] not in case.better.plan.spare


@claim("forgoes_red", "forgoes_another_red")
def _(case, fact):
    n, its_n = (
        sum(group.characters == fact["sentence"] for group in side.plan.groups)
        for side in (case.worse, case.better)
    )
    return (
        fact["sentence"] in SENTENCES[:2] and n < its_n and bool(n) == ("another" in fact["code"])
    )


# Missing a meld, and making one.


@claim("nearer_with_meld")
def _(case, fact):
    meld = case.better.hand.melds[-1]
    assert meld.kind in ("tong", "fan", "zhao", "zhaofan") and case.worse.plan.puts_off
    lacking = len(case.worse.plan.missing), len(case.better.plan.missing)
    return (fact["n"], fact["its_distance"]) == lacking and lacking[0] > lacking[1]


def may_still_meld(case):
    """Whether the worse move leaves four of the character that the better one melds, or five."""
    meld = case.better.melded.hand.melds[-1]
    usable = {meld.character, *([WILD] * (meld.character in case.rules.setup.jing))}
    return sum(CHARACTER[card] in usable for card in case.worse.hand.all_cards) >= len(meld.cards)


@claim("puts_off_meld", "slows_and_puts_off", "ready_but_puts_off", "melds_now")
def _(case, fact):
    assert fact["code"] != "ready_but_puts_off" or (case.worse.distance == 1 and case.worse.waits)
    hu = case.better.meld_hu
    return may_still_meld(case) and case.view.phase != "claim" and fact.get("hu", hu) == hu


@claim("stays_ready")
def _(case, fact):
    return case.better.distance == 1 and case.better.waits and fact["hu"] == case.better.meld_hu


@claim("tong_for_zhao")
def _(case, fact):
    return may_still_meld(case) and case.better.action.type == "zhao"


@claim("and_fan", "melds_twice")
def _(case, fact):
    assert case.better.plan.then_melds and fact.get("its_hu") in (None, case.better.plan.hu)
    meld, card = case.better.hand.melds[-1], fact["card"]
    hu = case.better.set_hu(GROWN[meld.kind], (*meld.cards, card), meld.character)
    fits = CHARACTER[card] in (meld.character, WILD) and card in case.better.hand.cards
    return fits and fact["hu"] == hu


@claim("meld_first", "melds_for")
def _(case, fact):
    return may_still_meld(case) and fact["hu"] == case.better.plan.hu


@claim("meld_sooner", "keeps_and_draws", "keeps_for_larger")
def _(case, fact):
    assert "card" not in fact or fact["card"] in case.better.hand.all_cards
    return case.worse.plan.puts_off and may_still_meld(case)


@claim("dealer_may_wait")
def _(case, fact):
    view = case.view
    return (view.phase, view.seat, case.worse.action.type) == ("qing_tong", view.dealer, "pass")


@claim("may_wait")
def _(case, fact):
    is_pass = (case.view.phase, case.worse.action.type) == ("qing_tong", "pass")
    return is_pass and names(fact["meld"], case.better)


@claim("ready_without_meld", "quicker_without_meld")
def _(case, fact):
    if fact["code"] == "ready_without_meld":
        assert case.worse.distance == 1 and case.worse.waits
    else:
        assert case.worse.distance < case.better.distance
        assert case.worse.figures.chance > case.better.figures.chance
    return not case.worse.plan.puts_off and fact["hu"] == case.worse.plan.hu


@claim("misses_meld", "misses_dui_hu")
def _(case, fact):
    is_dui = case.better.action.type == "dui"
    is_gone = case.view.phase == "claim" or case.view.wall_count <= case.rules.seats
    assert is_gone or not may_still_meld(case)
    return fact["hu"] == case.better.meld_hu and is_dui == ("dui" in fact["code"])


@claim("misses_meld_of_kan")
def _(case, fact):
    character = case.better.melded.hand.melds[-1].character
    return fact["its_hu"] == case.better.meld_hu and any(
        fact["hu"] == case.better.set_hu(group.kind, group.cards, character) < fact["its_hu"]
        for group in case.worse.plan.groups
        if group.characters.startswith(character * 3) and not group.missing
    )


@claim("pair_waits_on", "misses_dui", "pass_cheapens")
def _(case, fact):
    return (case.worse.action.type, case.better.action.type) == ("pass", "dui")


@claim("pass_is_short")
def _(case, fact):
    return case.worse.is_short and not case.better.is_short and fact["hu"] == case.better.meld_hu


@claim("misses_dui_of_kou")
def _(case, fact):
    return any(group.characters == fact["character"] * 2 for group in case.worse.plan.groups)


@claim("misses_dui_of_unfinished")
def _(case, fact):
    groups = [case.worse.group(each) for each in fact["groups"]]
    unfinished = all(len(group.cards) - len(group.missing) < 3 for group in groups)
    return unfinished and all(fact["character"] in held_characters(g) for g in fact["groups"])


@claim("misses_dui_freeing")
def _(case, fact):
    card = fact["card"]
    pair = {card, fact["character"]}
    beside = any(pair <= {*characters(group.cards)} for group in case.worse.plan.groups)
    return beside and card in characters(case.better.group(fact["group"]).cards)


@claim("other_meld_first")
def _(case, fact):
    mine, theirs = (side.melded.hand.melds[-1] for side in (case.worse, case.better))
    return mine.character != theirs.character


@claim("meld_takes_wild")
def _(case, fact):
    size = {"tong": 4, "fan": 5}[fact["kind"]]
    left = characters(case.worse.hand.cards)
    return (
        left[fact["character"]] + left[WILD]
        < size
        <= case.held[fact["character"]] + case.held[WILD]
    )


@claim("dui_for_zhao", "dui_for_main_zhao", "fewer_flowers")
def _(case, fact):
    """If only the 招 is counted double, the sentence says so."""
    character = case.better.melded.hand.melds[-1].character
    is_doubled = case.worse.plan.main_jing != character == case.better.plan.main_jing
    assert fact["code"] == "fewer_flowers" or is_doubled == ("main" in fact["code"])
    return (fact["hu"], fact["its_hu"]) == (case.worse.meld_hu, case.better.meld_hu)


@claim("dui_of_kan")
def _(case, fact):
    return case.better.group(fact["group"]).kind == "kan" and not case.worse.can_make(fact["group"])


@claim("dui_spends_kan")
def _(case, fact):
    kan = case.better.group(fact["group"])
    dui = case.better.set_hu("dui", case.worse.action.cards, kan.characters[0])
    hu = dui, case.better.set_hu("kan", kan.cards, kan.characters[0])
    return (fact["hu"], fact["its_hu"]) == hu and not case.worse.can_make(fact["group"])


@claim("dui_never_grows", "dui_forgoes_tong")
def _(case, fact):
    character = case.worse.melded.hand.melds[-1].character
    assert fact["code"] != "dui_forgoes_tong" or sum(case.supply(character)) > 1
    (kan,) = (g for g in case.better.plan.groups if g.characters == character * 3)
    dui = case.better.set_hu("dui", case.worse.action.cards, character)
    hu = dui, case.better.set_hu("kan", kan.cards, character)
    return (fact["hu"], fact["its_hu"]) == hu and hu[0] < hu[1] and kan.missing


@claim("meld_takes_from", "dui_takes_for_nothing", "meld_takes_and_cheapens")
def _(case, fact):
    """Each group has a card of the meld's, and the plan's groups can no longer all be made."""
    assert "meld_" in fact["code"] or case.worse.least_distance == case.better.distance
    taken = characters(case.worse.action.cards)
    planned = [card for g in case.better.plan.groups if not g.melded for card in g.cards]
    lost = characters(planned) - characters(case.better.plan.missing)
    lost -= characters(case.worse.melded.hand.cards)
    return all(
        case.better.group(each) and characters(parse_cards(each[0])) & taken & lost
        for each in fact["groups"]
    )


@claim("meld_cheapens", "meld_locks", "playable")
def _(case, fact):
    return names(fact.get("move") or fact["meld"], case.worse)


@claim("more_claims")
def _(case, fact):
    def helps(side, face):
        """With any two cards that can make its 对."""
        hand, character = side.hand, CHARACTER[face]
        alike = {character, *([WILD] * (character in case.rules.setup.jing))}
        for pair in set(combinations([c for c in hand.cards if CHARACTER[c] in alike], 2)):
            rest = hand.remove(pair[0]).remove(pair[1])
            claimed = Hand(rest.cards, (*rest.melds, Meld("dui", (face, *pair), True)))
            if load_solver().distance(claimed, case.rules, side.seen) < side.distance:
                return True
        return False

    def claims(side):
        may = sum(meld.kind == "dui" for meld in side.hand.melds) < case.rules.max_dui
        return may * sum(side.left[f] for f in side.helpful if f != WILD and helps(side, f))

    assert all(face in map(CHARACTER.get, case.better.helpful) for face in fact["faces"])
    return fact["n"] == claims(case.worse) < claims(case.better) == fact["its_count"]


@claim("dui_breaks_tong", "dui_breaks_wild_kan")
def _(case, fact):
    group, cards = case.better.group(fact["group"]), Counter(parse_cards(fact["group"][0]))
    assert group.kind == fact["code"].split("_")[-1] and not group.missing
    hu = case.worse.meld_hu, case.better.set_hu(group.kind, group.cards, group.characters[0])
    is_broken = cards <= Counter(case.view.hand.cards) and not cards <= Counter(
        case.worse.hand.cards
    )
    return (fact["hu"], fact["its_hu"]) == hu and is_broken and WILD in case.worse.action.cards


@claim("meld_fixes_wild")
def _(case, fact):
    return case.worse.hand.cards.count(WILD) < case.held[WILD]


@claim("last_dui")
def _(case, fact):
    return sum(meld.kind == "dui" for meld in case.worse.hand.melds) == case.rules.max_dui


@claim("dui_scores_nothing")
def _(case, fact):
    return case.worse.meld_hu == 0 and case.worse.is_short and not case.better.is_short


@claim("dui_no_nearer")
def _(case, fact):
    is_no_nearer = case.worse.least_distance >= case.better.distance
    return is_no_nearer and case.better.action.type == "pass"


@claim("dui_costs_draw")
def _(case, fact):
    return case.worse.action.type == "dui"


@claim("dui_leaves_bare")
def _(case, fact):
    is_nearer = case.worse.distance < case.better.distance
    return (
        is_nearer and case.worse.plan.hu == fact["least"] and CLAIMS["dui_never_grows"](case, fact)
    )


# The better move.


@claim("prefers", "prefers_for", "best_move", "best_for")
def _(case, fact):
    return names(fact["move"], case.better) and case.better.figures.points == case.ranked[0].points


@claim("beats", "beats_for")
def _(case, fact):
    ahead = case.better.figures.points > case.worse.figures.points
    return ahead and names(fact["move"], case.better) and names(fact["rival"], case.worse)


@claim("plays_on")
def _(case, fact):
    better = case.better
    assert not fact["still_ready"] or (better.waits and fact["still_ready"] == better.accepts)
    return names(fact["move"], better) and fact["chance"] == better.figures.chance


@claim("aims_at", "aims_at_fan")
def _(case, fact):
    assert case.better.plan.then_melds == (fact["code"] == "aims_at_fan")
    return fact["its_hu"] == case.better.plan.hu


@claim("aims_at_held_tong", "aims_at_tong")
def _(case, fact):
    cards = parse_cards(fact["group"][0])
    awaited = case.better.group(fact["group"]).missing
    assert awaited == ((fact["card"],) if "card" in fact else ())
    (character,) = set(characters(cards)) - {WILD}
    is_held = Counter(cards) <= Counter(case.better.hand.cards)
    assert fact["its_hu"] == case.better.plan.hu and case.better.group(fact["group"]).kind == "tong"
    return is_held and len(cards) + len(awaited) == 4 and character in case.rules.setup.jing


@claim("waits", "waits_widely", "away")
def _(case, fact):
    better = case.better
    near = fact.get("distance", 1) == better.distance and fact["count"] == better.accepts
    return near and ("faces" not in fact or lists_the_waits(better, fact))


@claim("ready_instead")
def _(case, fact):
    return fact["distance"] == case.worse.distance > case.better.distance == 1


@claim("nearer")
def _(case, fact):
    assert case.worse.least_distance == case.worse.distance
    return fact["n"] == case.worse.distance > case.better.distance == fact["its_distance"]


@claim("wider", "wider_wait", "wider_than", "wider_than_wait")
def _(case, fact):
    worse, better = case.worse, case.better
    assert "faces" not in fact or lists(fact["faces"], worse.helpful)
    as_near = worse.distance == better.distance and (better.distance == 1) == (
        "wait" in fact["code"]
    )
    return as_near and fact["n"] == worse.accepts < better.accepts == fact["its_count"]


@claim("and_wider")
def _(case, fact):
    worse, better = case.worse, case.better
    assert worse.distance == better.distance
    return fact["n"] == worse.accepts < better.accepts == fact["its_count"]


@claim("farther_but_wider", "farther_and_wider", "draws_and_wider")
def _(case, fact):
    worse, better = case.worse, case.better
    assert fact.get("n", worse.accepts) == worse.accepts
    return (
        better.distance == worse.distance + 1
        and worse.accepts < better.accepts == fact["its_count"]
    )


@claim("odd_card_claimed")
def _(case, fact):
    """Both plans lack the shared cards and one more, and only the better's can be had by a 对."""

    def may_claim(side, card):
        held = characters(side.hand.cards)
        held.update(dict.fromkeys(case.rules.setup.jing, held[WILD]))
        duis = sum(meld.kind == "dui" for meld in side.hand.melds)
        return held[CHARACTER[card]] > 1 and duis < case.rules.max_dui

    for side, card in ((case.worse, fact["card"]), (case.better, fact["its_card"])):
        assert Counter(side.plan.missing) == Counter([*fact["shared"], card])
    assert case.better.plan.hu > case.rules.min_hu  # A 对 scores less than the plan's 坎.
    return may_claim(case.better, fact["its_card"]) and not may_claim(case.worse, fact["card"])


@claim("spare_anyway")
def _(case, fact):
    return fact["card"] == case.better.thrown and fact["card"] in case.worse.plan.spare


@claim("wider_when_rich", "nearer_when_rich")
def _(case, fact):
    rules = case.rules.model_copy(update={"min_hu": fact["hu"]})
    (distance, faces, _), (its_distance, its_faces, _) = (
        load_solver().useful_faces(hand, rules, seen)
        for side in (case.worse, case.better)
        for hand, seen in [side.melded if side.action.type == "discard" else (side.hand, side.seen)]
    )
    if fact["code"] == "nearer_when_rich":
        return fact["n"] == distance > its_distance == fact["its_distance"]
    counts = [sum(case.left[face] for face in each) for each in (faces, its_faces)]
    return distance == its_distance and [fact["n"], fact["its_count"]] == counts == sorted(counts)


@claim("only_then", "such_as")
def _(case, fact):
    only = set(case.better.helpful) - set(case.worse.helpful)
    return case.worse.distance == case.better.distance and set(fact["faces"]) <= only


@claim("with_hu_to_spare")
def _(case, fact):
    held = characters(case.better.hand.cards)
    held.update(dict.fromkeys(case.rules.setup.jing, held[WILD]))
    has_pair = any(held[CHARACTER[face]] > 1 for face in case.better.helpful)
    return has_pair and case.worse.plan.hu < fact["lead"]["hu"] < case.rules.min_hu + 4


@claim("richer_later")
def _(case, fact):
    hu, its_hu = (points_for(side.plan.hu, case.rules) for side in (case.worse, case.better))
    return its_hu <= hu and not case.better.plan.merit


@claim("richer_by_growth")
def _(case, fact):
    kans = (g for g in case.better.plan.groups if g.characters == fact["character"] * 3)
    return any(g.kind == "kan" and case.supply(fact["character"])[0] > len(g.missing) for g in kans)


@claim("needs_flowers", "and_flowers")
def _(case, fact):
    worse = case.worse
    lucky = [face for face in worse.left.elements() if face == WILD or CHARACTER[face] != face]
    return load_solver().distance(worse.hand, case.rules, (*worse.seen, *lucky)) != worse.distance


@claim("and_because")
def _(case, fact):
    return case.worse.distance == case.better.distance


@claim("waits_for_plain")
def _(case, fact):
    kept = {*case.rules.setup.jing, WILD}
    n, its_n = (
        sum(side.left[face] for face in side.waits if CHARACTER[face] not in kept)
        for side in (case.worse, case.better)
    )
    return case.rules.win_on_discard and fact["n"] == n < its_n == fact["its_count"]


@claim("short_after")
def _(case, fact):
    need, worse = fact["needed"], case.worse
    assert Counter(need) == Counter(case.better.plan.missing)
    return worse.wins_with(need, 0) and not worse.wins_with(need, case.rules.min_hu)


@claim("wider_next")
def _(case, fact):
    def most(side):
        holding = Holding(side.hand.add(fact["card"]), side.seen)
        hands = map(holding.discard, discardable(holding.hand.cards, case.rules))
        found = (load_solver().useful_faces(hand, case.rules, seen) for hand, seen in hands)
        left = side.left - Counter([fact["card"]])
        return max(sum(left[f] for f in faces) for n, faces, _ in found if n == side.distance - 1)

    return fact["n"] == most(case.worse) < most(case.better) == fact["its_count"]


@claim("likelier", "and_likelier", "so_likelier", "richer", "richer_too", "and_pays")
@claim("safer", "safer_too", "safer_hand", "and_safer")
def _(case, fact):
    """`Case.check` has compared their figures."""
    return "its_chance" in fact or fact["more"] > 0


@claim("richer_hand", "more_hu", "and_richer", "draws_and_scores", "next_step")
def _(case, fact):
    """The worse move is not understated: the better plan's cards would not bring it as much."""
    if "points" in fact:
        points = [points_for(fact[key], case.rules) for key in ("hu", "its_hu")]
        assert [fact["points"], fact["its_points"]] == points and points[0] < points[1]
    plan = case.better.plan
    keeps = plan.missing and not plan.regroups and case.worse.wins_with(plan.missing, plan.hu)
    return (case.admits_richer or not keeps) and fact["hu"] == case.worse.plan.hu < plan.hu == fact[
        "its_hu"
    ]


@claim("safer_seen")
def _(case, fact):
    thrown = characters(card for own in case.view.discards for card in own)
    assert not thrown[CHARACTER[case.worse.thrown]]
    return fact["character"] == CHARACTER[case.better.thrown] and thrown[fact["character"]]


@claim("loses_fan")
def _(case, fact):
    character = case.better.hand.melds[-1].character
    held = characters(case.worse.hand.cards)
    left = held[character] + held[WILD] * (character in case.rules.setup.jing)
    return case.better.plan.then_melds and left < 5


@claim("loses_regrouping")
def _(case, fact):
    regroups = case.better.plan.regroups and not case.worse.plan.regroups
    return regroups and case.better.group(fact["group"]).kind == "tong"


@claim("keeps_draw")
def _(case, fact):
    seats = case.rules.setup.seats
    return seats[case.view.seat - 1] == case.view.turn and case.better.action.type == "pass"


@claim("draws_now", "draws_first", "draws_in_time")
def _(case, fact):
    assert fact.get("count", case.view.wall_count) == case.view.wall_count
    draws = [side.action.type in ("zhao", "tong", "fan") for side in (case.worse, case.better)]
    return draws == [False, True]


@claim("same_hand_wider", "same_hand_nearer")
@claim("nearer_than_dui", "wider_than_dui", "farther_than_dui")
def _(case, fact):
    """The counts are those after the further discard that the plan's title names."""
    worse, better, code = case.worse, case.better, fact["code"]
    assert worse.plan.then_throws == fact.get("card", better.thrown)
    if "hu" in fact:
        assert fact["hu"] <= better.plan.hu
        code = "nearer_when_rich" if "its_distance" in fact else "wider_when_rich"
        return CLAIMS[code](case, fact | {"code": code})
    if "its_distance" in fact:
        return fact["n"] == worse.distance > better.distance == fact["its_distance"]
    assert better.distance - worse.distance == ("farther" in code)
    return fact["n"] == worse.accepts < better.accepts == fact["its_count"]


@claim("wider_than_any_dui")
def _(case, fact):
    worse, better = case.worse, case.better
    holdings = map(worse.melded.discard, discardable(worse.melded.hand.cards, case.rules))
    found = (load_solver().useful_faces(hand, case.rules, seen) for hand, seen in holdings)
    counts = (sum(case.left[f] for f in faces) for n, faces, _ in found if n == better.distance)
    is_as_near = better.distance == worse.least_distance
    return is_as_near and fact["n"] == max(counts) < better.accepts == fact["its_count"]


@claim("keeps_last_draw")
def _(case, fact):
    is_dui = (case.worse.action.type, case.better.action.type) == ("dui", "pass")
    return is_dui and fact["count"] == case.view.wall_count < case.rules.seats


@claim("draws_sooner", "loses_no_draw")
def _(case, fact):
    """After a 对 every other seat draws first. After a pass the discarder does not."""
    return (case.worse.action.type, case.better.action.type) == ("dui", "pass")


@claim("no_discard", "and_risks")
def _(case, fact):
    assert fact.get("chance", case.worse.figures.risk) == case.worse.figures.risk
    assert fact["code"] == "no_discard" or fact["card"] == case.worse.thrown in FACES
    return case.better.thrown is None and case.worse.figures.risk > 0


# Why a card can go.


def sentences_of(case, card):
    """For each sentence of a card, the characters that the rest of the hand lacks for it."""
    held = {*case.held, *(case.rules.setup.jing if case.held[WILD] else ())}
    return {s: set(s) - held for s in SENTENCES if CHARACTER[card] in s}


@claim("lone_card", "as_lone_card")
def _(case, fact):
    gaps = sentences_of(case, fact["card"]).values()
    return case.held[CHARACTER[fact["card"]]] == 1 and all(len(gap) == 2 for gap in gaps)


@claim("dead_sentence", "thin_sentence")
def _(case, fact):
    begun = {s: gap for s, gap in sentences_of(case, fact["card"]).items() if len(gap) < 2}
    is_dead = fact["code"] == "dead_sentence"
    return begun == {fact["sentence"]: {fact["character"]}} and is_dead != any(fact["supply"])


@claim("extra_copy", "as_extra_copy")
def _(case, fact):
    in_groups = characters(card for cards, _ in fact["groups"] for card in parse_cards(cards))
    character = CHARACTER[fact["card"]]
    return (
        case.better.can_make(*fact["groups"]) and in_groups[character] + 1 == case.held[character]
    )


@claim("dead_pair", "as_dead_pair")
def _(case, fact):
    return case.held[fact["character"]] == 2 and not any(case.supply(fact["character"]))


@claim("round_but_short")
def _(case, fact):
    return fact["hu"] == best_hu(case.view.hand, case.rules) == fact["least"] - fact["short"]


# Where little can be done, and winning.


@claim("forced")
def _(case, fact):
    return len(case.view.actions) == 1


@claim("hopeless")
def _(case, fact):
    return all(Side(case.view, each, None).distance is None for each in case.ranked)


@claim("long_shot")
def _(case, fact):
    return case.ranked[0].chance < 0.02


@claim("safest")
def _(case, fact):
    risks = {each.action.card: each.risk for each in case.ranked if each.action.type == "discard"}
    return fact["chance"] == risks[fact["card"]] == min(risks.values())


@claim("wins", "missed_win", "early_win")
def _(case, fact):
    card = case.view.offered if case.view.phase == "claim" else None
    return fact["hu"] == best_hu(
        case.view.hand.add(card) if card else case.view.hand, case.rules, card
    )


@claim("playing_on")
def _(case, fact):
    return fact["chance"] == case.worse.figures.chance < 1
