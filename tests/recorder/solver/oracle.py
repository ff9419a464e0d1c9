"""A plain, slow solver: list the hands that are 圆 and near, and ask the scorer about each."""

from collections import Counter
from itertools import combinations_with_replacement, product

from recorder.hands.groups import FULL_SIZE, SENTENCE_KOUS, SENTENCES, Hand, Meld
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


def random_rules(chance, kind=Rules):
    return kind(
        min_hu=chance.choice([0, 11, 17, 17, 21, 25]),
        main_jing=chance.choice(["most_held", "best_score"]),
        wild_table=chance.choice(["standard", "high"]),
        zhao_table=chance.choice(["twice_dui", "as_tong"]),
    )


def random_position(chance, melds, swaps, size, setup=DEFAULT_RULES.setup):
    """A hand rich in 精 that is a few swaps from 圆, and some seen cards."""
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
                kind, n = chance.choice(
                    [("dui", 3)] * 3 + [("zhao", 4), ("tong", 4), ("fan", 5), ("zhaofan", 5)]
                )
                made.append(Meld(kind, tuple(take(character * n))))
            shapes = [*chance.choices(groups, k=8 - melds), chance.choice(KOUS)]
            cards = list(take("".join(shapes)))
        except RuntimeError:  # The deck ran out of a character.
            continue
        chance.shuffle(cards)
        chance.shuffle(deck)
        cards[:swaps], deck[:swaps] = deck[:swaps], cards[:swaps]
        hand = Hand(tuple(cards[: size - 3 * melds]), tuple(made))
        return hand, tuple(chance.sample(deck, chance.choice([0, 10, 30, 45])))
