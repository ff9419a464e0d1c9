"""Random hands and games for `speed.py`, ours and the peers'."""

from collections import Counter
from random import Random

import chess.pgn

from recorder.hands.groups import FULL_SIZE, SENTENCE_KOUS, SENTENCES, Hand, Meld, characters_of
from schemas.cards import CHARACTERS
from schemas.rules import DEFAULT_RULES

TILE_KINDS = 34
#: Both presets play with it.
_DECK = DEFAULT_RULES.setup.deck


def dealt_hand(chance: Random) -> Hand:
    return Hand(tuple(chance.sample(_DECK, chance.choice((FULL_SIZE - 1, FULL_SIZE)))))


def round_hand(chance: Random) -> Hand:
    """A hand that is 圆, with flowers, 别杠 and melds as they fall."""
    while True:
        groups = [
            chance.choice(CHARACTERS) * 3 if chance.random() < 0.35 else chance.choice(SENTENCES)
            for _ in range(8)
        ]
        groups.append(chance.choice((*SENTENCE_KOUS, *(c * 2 for c in CHARACTERS))))
        if max(Counter("".join(groups)).values()) > 5:
            continue
        deck, cards, melds = chance.sample(_DECK, len(_DECK)), [], []
        for group in groups:
            taken = [_take(deck, character) for character in group]
            if group == group[0] * 3 and chance.random() < 0.4:
                melds.append(Meld("dui", tuple(taken)))
            else:
                cards += taken
        return Hand(tuple(chance.sample(cards, len(cards))), tuple(melds))


def _take(deck: list[str], character: str) -> str:
    card = next(card for card in deck if character in characters_of(card, DEFAULT_RULES))
    deck.remove(card)
    return card


def dealt_tiles(chance: Random) -> list[int]:
    """13 or 14 mahjong tiles, counted by kind."""
    held = Counter(tile // 4 for tile in chance.sample(range(136), chance.choice((13, 14))))
    return [held[kind] for kind in range(TILE_KINDS)]


def complete_tiles(chance: Random) -> list[int]:
    """Four sets and a pair, as numbers among mahjong's 136 tiles."""
    while True:
        kinds = [chance.randrange(TILE_KINDS)] * 2
        for _ in range(4):
            low = 9 * chance.randrange(3) + chance.randrange(7)
            triplet = [chance.randrange(TILE_KINDS)] * 3
            kinds += triplet if chance.random() < 0.35 else range(low, low + 3)
        held = Counter(kinds)
        if max(held.values()) <= 4:
            return [4 * kind + copy for kind, n in sorted(held.items()) for copy in range(n)]


def chess_game(chance: Random) -> tuple[str, int]:
    """Up to 80 random moves as PGN, and how many."""
    board = chess.Board()
    while board.ply() < 80 and (moves := list(board.legal_moves)):
        board.push(chance.choice(moves))
    return str(chess.pgn.Game.from_board(board)), board.ply()
