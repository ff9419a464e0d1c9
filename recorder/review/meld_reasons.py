"""What speaks for a 对, 招, 统 or 泛, and what against."""

from recorder.hands.groups import set_character
from recorder.review.facts import Fact, fact
from recorder.review.moves import cards_of
from recorder.review.outlook import Outlook, brief, held, left
from recorder.scoring.hu_table import Group, is_black_dui, set_hu
from schemas.cards import CHARACTER, JING, WILD
from schemas.events import Discard


def merits(outlook: Outlook) -> tuple[Fact, ...]:
    meld, each = _meld(outlook), outlook.candidate
    values = {"group": brief(meld)}
    gained = outlook.hu_gained
    if meld.kind != "dui":
        code = "meld_draws" if gained <= 0 else "meld_scores"
        return (fact(code, **values, hu=gained),)
    code = (
        "dui_regroups"
        if outlook.groups_gained <= 0
        else "dui_scores"
        if gained > 0
        else "dui_group"
    )
    facts = [fact(code, **values, hu=gained)]
    if each.distance == 1:
        facts.append(fact("ready", faces=list(each.faces), count=each.accepts))
    elif outlook.possible and outlook.distance < outlook.distance_now:
        facts.append(fact("nearer", distance=each.distance, its_distance=outlook.distance_now))
    return tuple(facts)


def let_go(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    """What a pass or a discard does to the meld that should have been made."""
    move, character = worse.candidate.action, _meld(better).characters[0]
    if worse.view.phase == "claim":
        gone = not left(worse.now)[character]
        return (fact("last_copy", character=character),) if gone else ()
    if isinstance(move, Discard) and set_character([move.card, character]):
        return (fact("breaks_meld", card=move.card),)
    return (fact("meld_first" if isinstance(move, Discard) else "meld_now"),)


def faults(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    """Why the hand is better off without this meld."""
    meld = _meld(worse)
    character, values = meld.characters[0], {"group": brief(meld)}
    if not worse.possible:
        return (fact("meld_kills_hand", **values),)
    facts = []
    sentence = worse.broken(character, "ju")
    if meld.kind == "dui" and worse.hu_gained < 0 and worse.broken(character, "kan"):
        facts.append(fact("dui_of_kan", **values, hu=-worse.hu_gained))
    elif sentence and worse.groups_gained <= 0:
        facts.append(fact("meld_breaks", **values, character=character, its_group=brief(sentence)))
    elif WILD in meld.cards and WILD in worse.now.hand.cards:
        facts.append(fact("meld_fixes_wild", **values))
    elif meld.kind != "dui":
        facts.append(fact("meld_locks", **values, character=character))
    else:
        facts.append(_idle_dui(worse, better, meld))
    # In 请统 the hand is then a card short, and so looks farther than it is.
    if worse.distance > better.distance and worse.view.phase != "qing_tong":
        far = {"distance": worse.distance, "its_distance": better.distance}
        facts.append(fact("loses_ready") if better.distance == 1 else fact("sets_back", **far))
    return tuple(facts)


def wrong_meld(worse: Outlook, better: Outlook) -> tuple[Fact, ...]:
    """One meld where another was better, as a rule of the same character."""
    mine, theirs = _meld(worse), _meld(better)
    groups = {"group": brief(mine), "its_group": brief(theirs)}
    if mine.characters[0] != theirs.characters[0]:
        return (*faults(worse, better), *merits(better))
    if mine.kind == "dui" != theirs.kind:
        return (fact("bigger_meld", **groups, hu=mine.hu, its_hu=theirs.hu),)
    if mine.kind != theirs.kind:
        return (*faults(worse, better), fact("smaller_meld", **groups, card=mine.characters[0]))
    cards = list(cards_of(better.candidate.action))
    if mine.cards.count(WILD) > theirs.cards.count(WILD):
        return (fact("meld_fixes_wild", group=brief(mine)), fact("other_cards", faces=cards))
    if theirs.hu > mine.hu:
        return (fact("more_flowers", group=brief(mine), faces=cards, hu=mine.hu, its_hu=theirs.hu),)
    return (fact("keeps_better_cards", group=brief(mine), faces=cards),)


def _idle_dui(worse: Outlook, better: Outlook, meld: Group) -> Fact:
    """A 对 that breaks nothing, and is still not worth the draw that it replaces."""
    character, rules, values = meld.characters[0], worse.rules, {"group": brief(meld)}
    unseen = left(worse.now)
    if character in JING and held(worse.now)[character] == 2 and unseen[character] + unseen[WILD]:
        flowers = sum(card != CHARACTER[card] for card in worse.now.hand.cards if character in card)
        kan = set_hu("kan", character, flowers, rules)
        if character == worse.tally.main_jing:
            kan *= 2
        if kan > meld.hu:
            return fact("dui_never_grows", **values, hu=meld.hu, its_hu=kan)
    if is_black_dui(meld.kind, character) and worse.hu_gained <= 0 and worse.short_of_hu:
        return fact("black_dui", **values, hu=worse.tally.hu, least=rules.min_hu)
    if worse.distance >= better.distance:
        return fact("dui_no_nearer", **values)
    return fact("dui_narrows", **values, count=worse.candidate.accepts)


def _meld(outlook: Outlook) -> Group:
    """The meld that the candidate makes, as it would score. The newest meld comes last."""
    return outlook.tally.groups[-1]
