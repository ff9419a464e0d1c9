"""A game's final hand and its score, as one picture."""

from collections import deque
from collections.abc import Sequence
from typing import Final

from PIL import Image

from recorder.bots.players import display_names
from recorder.game.replay import states
from recorder.game.state import State
from recorder.hands.groups import KIND_NAMES
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.piles import piles
from recorder.scoring.scorer import Score, Tally
from recorder.wording.house_rules import describe_rules
from recorder.wording.score_text import annotate
from schemas.messages import Language, Message
from schemas.record import Record
from schemas.rules import Rules
from tutorials.faces import draw_card
from tutorials.faces.style import BLACK, GOLD, GREEN, RED, WHITE
from tutorials.pictures.sheet import MARGIN, WIDTH, DrawCard, Sheet

_PAPER: Final = (0xFB, 0xF6, 0xE9)
_RULE: Final = (0xDC, 0xD2, 0xBB)
_MUTED: Final = (0x5C, 0x62, 0x5A)
_PALE: Final = (0xBF, 0xD4, 0xC6)
_RIGHT: Final = WIDTH - MARGIN
_SEAL: Final = 132


def draw_score(record: Record, lang: Language, cards: DrawCard = draw_card) -> Image.Image:
    """The winner's nine groups and their sums, or without a winner all three last hands."""
    state, names = deque(states(record), 1)[0], display_names(record.players)
    sheet = Sheet(GREEN, lang, cards)
    if state.winner is not None and state.result and state.result.tally:
        tally = state.result.tally
        headline = Message("{name} wins with {hu} 胡", name=names[state.winner], hu=tally.hu)
        _heading(sheet, "和", headline, record)
        _piles(sheet, [(str(group.hu), group.cards) for group in tally.groups], 100)
        _sums(sheet, tally, state.result, record.rules)
    else:
        drawn = state.phase == "over"
        headline = Message("Drawn (黄庄)") if drawn else Message("Unfinished")
        _heading(sheet, "黄" if drawn else None, headline, record)
        for seat, name in enumerate(names):
            _last_hand(sheet, state, seat, name)
    sheet.write(
        "公安花牌 · huapai", (WIDTH / 2, sheet.y + 24), 24, _MUTED if state.result else _PALE, "mm"
    )
    sheet.y += 72
    return sheet.finished()


def _heading(sheet: Sheet, seal: str | None, headline: Message, record: Record) -> None:
    top, room = sheet.y, WIDTH - 3 * MARGIN - _SEAL
    if seal:
        box = (_RIGHT - _SEAL, top, _RIGHT, top + _SEAL)
        sheet.pen.rounded_rectangle(box, 20, RED if seal == "和" else BLACK)
        inner = (box[0] + 9, top + 9, _RIGHT - 9, box[3] - 9)
        sheet.pen.rounded_rectangle(inner, 13, outline=WHITE, width=4)
        sheet.write(seal, (_RIGHT - _SEAL / 2, top + _SEAL / 2), 84, WHITE, "mm", bold=True)
    # A long name is set smaller, so that the 胡 after it is still there.
    size = next((size for size in (56, 44) if len(sheet.lines(headline, size, room)) == 1), 32)
    sheet.write(headline, (MARGIN, top + 40), size, WHITE, bold=True, width=room)
    day = record.played_at and record.played_at[:10]
    facts = filter(None, (record.title, day, describe_rules(record.rules).render(sheet.lang)))
    sheet.write(" · ".join(facts), (MARGIN, top + 106), 28, _PALE, width=room)
    sheet.y += _SEAL + 28


def _piles(sheet: Sheet, groups: Sequence[tuple[str, Sequence[str]]], most: int) -> None:
    """Piles side by side, each under its label."""
    step = min((WIDTH - 2 * MARGIN) // len(groups), round(most * 1.1))
    width = round(step / 1.1)
    left = (WIDTH - step * len(groups) + step - width) // 2
    sheet.y += 52
    heights = []
    for place, (label, cards) in enumerate(groups):
        x = left + place * step
        sheet.write(label, (x + width / 2, sheet.y - 28), width // 3 + 4, GOLD, "mm", bold=True)
        heights.append(sheet.pile(cards, x, width))
    sheet.y += max(heights) + MARGIN


def _last_hand(sheet: Sheet, state: State, seat: int, name: Message | str) -> None:
    hand = state.hand(seat)
    sheet.pen.line((MARGIN, sheet.y, _RIGHT, sheet.y), _MUTED, 2)
    sheet.write(name, (MARGIN, sheet.y + 40), 36, WHITE, bold=True, width=WIDTH // 2)
    so_far = Message("{hu} 胡 so far", hu=count_so_far(hand, state.rules).tally.hu)
    sheet.write(so_far, (_RIGHT, sheet.y + 40), 36, GOLD, "rm")
    sheet.y += 60
    melds = [(KIND_NAMES[meld.kind], meld.cards) for meld in hand.melds]
    _piles(sheet, [*(("", pile) for pile in piles(hand, state.rules)), *melds], 72)


def _sums(sheet: Sheet, tally: Tally, result: Score, rules: Rules) -> None:
    told = annotate(tally, rules, result)
    sheet.change_ground(_PAPER)
    sheet.y += 28
    sheet.paragraph(told["main_jing_text"], 30, _MUTED)
    sheet.y += 12
    rows: list[tuple[Message | str, Message, int]]
    rows = [(group["name"], group["sum"], group["hu"]) for group in told["groups"]]
    if bonus_text := told["bonus_text"]:
        rows.append(("对", bonus_text, tally.bonus))
    for name, words, hu in rows:
        sheet.write(name, (MARGIN, sheet.y + 32), 32, BLACK, bold=True)
        sheet.write(str(hu), (_RIGHT, sheet.y + 32), 36, BLACK if hu else _MUTED, "rm", hu > 0)
        for line in sheet.lines(words, 28, 660):
            sheet.write(line, (MARGIN + 230, sheet.y + 32), 28, _MUTED)
            sheet.y += 38
        sheet.y += 26
        sheet.pen.line((MARGIN, sheet.y, _RIGHT, sheet.y), _RULE, 2)
    sheet.write(Message("Total"), (MARGIN, sheet.y + 60), 40, BLACK, bold=True)
    sheet.write(f"{tally.hu} 胡", (_RIGHT, sheet.y + 60), 68, RED, "rm", bold=True)
    sheet.y += 112
    sheet.paragraph(told["verdict"] or "", 30, BLACK)
    sheet.y += 16
