"""A plain, slow solver: list the hands that are 圆 and near, and ask the scorer about each."""

from collections import Counter
from itertools import combinations_with_replacement, product

from recorder.hands.groups import FULL_SIZE, SENTENCE_KOUS, SENTENCES, Hand, Meld
from recorder.hands.regrouping import layouts
from recorder.scoring.scorer import score
from schemas.cards import CHARACTER, CHARACTERS, FACES, WILD
from schemas.rules import DEFAULT_RULES, Rules

GROUPS = [*SENTENCES, *(character * 3 for character in CHARACTERS)]
KOUS = [*SENTENCE_KOUS, *(character * 2 for character in CHARACTERS)]


def faces_of(character, setup):
    return [f for f in FACES if CHARACTER[f] == character] + [WILD] * (character in setup.jing)


def round_characters(hand, budget, setup):
    """The characters of every 圆 hand that could lack at most `budget` cards."""
    held = [CHARACTER[card] for card in hand.cards]

    def grow(partial, shapes):
        for characters, (left, lacking) in partial.items():
            for shape in shapes:
                rest, now = list(left), lacking
                for character in shape:
                    if character in rest:
                        rest.remove(character)
                    elif character in setup.jing and WILD in rest:
                        rest.remove(WILD)
                    else:
                        now += 1
                if now <= budget:
                    yield "".join(sorted(characters + shape)), (rest, now)

    partial = {"": (held, 0)}
    for _ in range(8 - len(hand.melds)):
        partial = dict(grow(partial, GROUPS))
    return dict(grow(partial, KOUS))


def solve(hand, rules, seen=()):
    """The distance, and every winning hand so near."""
    held, setup = Counter(hand.cards), rules.setup
    stock = Counter(setup.deck) - Counter(seen) - (Counter(hand.all_cards) - held)
    if rules.regroup_tong:
        # Exact within one card, and beyond that with the melds as they lie.
        kept = [held] if hand.size < FULL_SIZE else [held - Counter([card]) for card in held]
        goals = [rest + Counter([face]) for rest in kept for face in FACES]
        wins = [
            goal
            for goal in goals
            if goal <= stock and score(Hand(tuple(goal.elements()), hand.melds), rules).wins
        ]
        if wins:
            return (0, [held]) if held in wins else (1, wins)
        return solve(hand, rules.model_copy(update={"regroup_tong": False}), seen)
    for budget in range(FULL_SIZE - 3 * len(hand.melds) + 1):
        found = []
        for characters in round_characters(hand, budget, setup):
            choices = [
                combinations_with_replacement(faces_of(character, setup), n)
                for character, n in Counter(characters).items()
            ]
            for choice in product(*choices):
                cards = sum(choice, ())
                goal = Counter(cards)
                near = (goal - held).total() == budget and goal <= stock
                if near and score(Hand(cards, hand.melds), rules).wins:
                    found.append(goal)
        if found:
            return budget, found
    return None, []


def accepted(hand, rules, seen=()):
    distance, goals = solve(hand, rules, seen)
    left = Counter(rules.setup.deck) - Counter(seen) - Counter(hand.all_cards)
    return distance, {face: left[face] for goal in goals for face in goal - Counter(hand.cards)}


def random_rules(chance, **fixed):
    """Any mix of the rules, but for those that are `fixed`."""
    either = [False, True]
    values = {
        "min_hu": [0, 11, 17, 17, 21, 25],
        "win_on_discard": either,
        "fan_on_discard": either,
        "main_jing": ["most_held", "best_score"],
        "wild_table": ["standard", "high", "highest"],
        "zhao_table": ["twice_dui", "as_tong"],
        "seats": [3, 3, 2],
        "wilds": [2, 2, 2, 1, 0],
        "jing": ["three", "five"],
        "max_dui": [8, 8, 8, 2, 2, 1, 0],
        "black_dui_bonus": either,
        "hidden_wild": either,
        "regroup_tong": either,
        "points": ["ladder", "per_hu", "round_up", "round_nearest"],
    }
    assert values.keys() == Rules.model_fields.keys()
    return Rules(**{name: chance.choice(each) for name, each in values.items()} | fixed)


def random_position(chance, melds, swaps, size, rules=DEFAULT_RULES):
    """A hand rich in 精 that is a few swaps from 圆, and some seen cards.

    Under 换统 it may be so only once its melds are laid again.
    """
    setup = rules.setup
    while True:
        deck = chance.sample(setup.deck, len(setup.deck))

        def take(characters, deck=deck):
            for character in characters:
                deck.remove(card := next(c for c in deck if c in faces_of(character, setup)))
                yield card

        groups = GROUPS + [group for group in GROUPS if set(group) & set(setup.jing)]
        try:
            made = []
            for character in chance.sample(CHARACTERS, melds):
                duis = [("dui", 3)] * 3 * (sum(m.kind == "dui" for m in made) < rules.max_dui)
                kind, n = chance.choice(
                    [*duis, ("zhao", 4), ("tong", 4), ("fan", 5), ("zhaofan", 5)]
                )
                claimed = kind == "fan" and rules.fan_on_discard and chance.random() < 0.3
                made.append(Meld(kind, tuple(take(character * n)), claimed))
            shapes = [*chance.choices(groups, k=8 - melds), chance.choice(KOUS)]
            hand = Hand(tuple(take("".join(shapes))), tuple(made))
        except RuntimeError:  # The deck ran out of a character.
            continue
        if rules.hidden_wild and any(WILD in m.cards and not m.face_down for m in made):
            continue
        if rules.regroup_tong:
            hand = chance.choice([h for h in layouts(hand, rules) if len(h.melds) <= 8])
        cards = chance.sample(hand.cards, len(hand.cards))
        chance.shuffle(deck)
        swapped = min(swaps, len(cards))
        cards[:swapped], deck[:swapped] = deck[:swapped], cards[:swapped]
        hand = Hand(tuple(cards[: size - 3 * len(hand.melds)]), hand.melds)
        return hand, tuple(chance.sample(deck, chance.choice([0, 10, 30, 45])))


def random_discard(chance, hand, rules):
    """None, or a loose card that another player could have thrown."""
    cards = [card for card in hand.cards if card != WILD or not rules.hidden_wild]
    return chance.choice([None, chance.choice(cards or [None])])
