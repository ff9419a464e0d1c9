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
from recorder.wording.noted_text import explain_noted_win, name_unknown_cards
from recorder.wording.score_text import explain_score
from schemas.messages import Language, Message
from schemas.record import Record
from schemas.rules import Rules
from tutorials.faces import draw_card
from tutorials.faces.style import BLACK, GOLD, GREEN, RED, WHITE
from tutorials.pictures.canvas import MARGIN, WIDTH, Canvas, DrawCard

_PAPER: Final = (0xFB, 0xF6, 0xE9)
_DIVIDER: Final = (0xDC, 0xD2, 0xBB)
_MUTED: Final = (0x5C, 0x62, 0x5A)
_PALE: Final = (0xBF, 0xD4, 0xC6)
_RIGHT: Final = WIDTH - MARGIN
_SEAL: Final = 132


def draw_score(record: Record, lang: Language, cards: DrawCard = draw_card) -> Image.Image:
    """The winner's groups and their 胡, or else every seat's last hand, as far as it is known."""
    state, names = deque(states(record), 1)[0], display_names(record.players)
    canvas = Canvas(GREEN, lang, cards)
    if state.winner is not None and state.result and state.result.tally:
        tally = state.result.tally
        headline = Message("{name} wins with {hu} 胡", name=names[state.winner], hu=tally.hu)
        _heading(canvas, "和", headline, record)
        _piles(canvas, [(str(group.hu), group.cards) for group in tally.groups], 100)
        _score_table(canvas, tally, state.result, record.rules)
        if remark := explain_noted_win(state):
            canvas.paragraph(remark, 30, BLACK)
    elif win := state.unchecked:
        headline = Message("{name} wins with {hu} 胡", name=names[win.seat], hu=win.hu)
        _heading(canvas, "和", headline, record)
        canvas.paragraph(explain_noted_win(state) or "", 30, GOLD)
        canvas.y += 24
        for seat, name in enumerate(names):
            _last_hand(canvas, state, seat, name)
    else:
        drawn = state.phase == "over"
        headline = Message("Drawn (黄庄)") if drawn else Message("Unfinished")
        _heading(canvas, "黄" if drawn else None, headline, record)
        for seat, name in enumerate(names):
            _last_hand(canvas, state, seat, name)
    canvas.write(
        "公安花牌 · huapai", (WIDTH / 2, canvas.y + 24), 24, _MUTED if state.result else _PALE, "mm"
    )
    canvas.y += 72
    return canvas.finished()


def _heading(canvas: Canvas, seal: str | None, headline: Message, record: Record) -> None:
    top, room = canvas.y, WIDTH - 3 * MARGIN - _SEAL
    if seal:
        box = (_RIGHT - _SEAL, top, _RIGHT, top + _SEAL)
        canvas.pen.rounded_rectangle(box, 20, RED if seal == "和" else BLACK)
        inner = (box[0] + 9, top + 9, _RIGHT - 9, box[3] - 9)
        canvas.pen.rounded_rectangle(inner, 13, outline=WHITE, width=4)
        canvas.write(seal, (_RIGHT - _SEAL / 2, top + _SEAL / 2), 84, WHITE, "mm", bold=True)
    # A long name is set smaller, so that the 胡 after it is still there.
    size = next((size for size in (56, 44) if len(canvas.lines(headline, size, room)) == 1), 32)
    canvas.write(headline, (MARGIN, top + 40), size, WHITE, bold=True, width=room)
    day = record.played_at and record.played_at[:10]
    rules = describe_rules(record.rules).render(canvas.lang)
    facts = list(filter(None, (record.title, day)))
    # Rules that do not fit beside the title go under it, so that they are never cut short.
    fits = len(canvas.lines(" · ".join([*facts, rules]), 28, room)) == 1
    canvas.write(" · ".join(facts + [rules] * fits), (MARGIN, top + 106), 28, _PALE, width=room)
    canvas.y += _SEAL + 28
    if not fits:
        canvas.paragraph(rules, 28, _PALE)
        canvas.y += 12


def _piles(canvas: Canvas, groups: Sequence[tuple[str, Sequence[str]]], widest_card: int) -> None:
    """Piles side by side, each under its label."""
    step = min((WIDTH - 2 * MARGIN) // len(groups), round(widest_card * 1.1))
    width = round(step / 1.1)
    left = (WIDTH - step * len(groups) + step - width) // 2
    canvas.y += 52
    heights = []
    for place, (label, cards) in enumerate(groups):
        x = left + place * step
        canvas.write(label, (x + width / 2, canvas.y - 28), width // 3 + 4, GOLD, "mm", bold=True)
        heights.append(canvas.pile(cards, x, width))
    canvas.y += max(heights) + MARGIN


def _last_hand(canvas: Canvas, state: State, seat: int, name: Message | str) -> None:
    hand = state.hand(seat)
    known = hand.known_part
    canvas.pen.line((MARGIN, canvas.y, _RIGHT, canvas.y), _MUTED, 2)
    canvas.write(name, (MARGIN, canvas.y + 40), 36, WHITE, bold=True, width=WIDTH // 2)
    if hand.known:
        so_far = Message("{hu} 胡 so far", hu=count_so_far(hand, state.rules).tally.hu)
        canvas.write(so_far, (_RIGHT, canvas.y + 40), 36, GOLD, "rm")
    elif unknown := len(hand.cards) - len(known.cards):
        canvas.write(name_unknown_cards(unknown), (_RIGHT, canvas.y + 40), 28, _PALE, "rm")
    canvas.y += 60
    groups: list[tuple[str, Sequence[str]]] = [("", pile) for pile in piles(known, state.rules)]
    groups += [(KIND_NAMES[meld.kind], meld.cards) for meld in hand.melds]
    if groups:
        _piles(canvas, groups, 72)
    else:
        canvas.y += MARGIN


def _score_table(canvas: Canvas, tally: Tally, result: Score, rules: Rules) -> None:
    explained = explain_score(tally, rules, result)
    canvas.fill_below(_PAPER)
    canvas.y += 28
    canvas.paragraph(explained["main_jing_text"], 30, _MUTED)
    if regrouping := explained["regrouping_text"]:
        canvas.paragraph(regrouping, 30, _MUTED)
    canvas.y += 12
    rows: list[tuple[Message | str, Message, int]]
    rows = [(group["name"], group["sum"], group["hu"]) for group in explained["groups"]]
    if bonus_text := explained["bonus_text"]:
        rows.append(("对", bonus_text, tally.bonus))
    for name, words, hu in rows:
        canvas.write(name, (MARGIN, canvas.y + 32), 32, BLACK, bold=True)
        canvas.write(str(hu), (_RIGHT, canvas.y + 32), 36, BLACK if hu else _MUTED, "rm", hu > 0)
        for line in canvas.lines(words, 28, 660):
            canvas.write(line, (MARGIN + 230, canvas.y + 32), 28, _MUTED)
            canvas.y += 38
        canvas.y += 26
        canvas.pen.line((MARGIN, canvas.y, _RIGHT, canvas.y), _DIVIDER, 2)
    canvas.write(Message("Total"), (MARGIN, canvas.y + 60), 40, BLACK, bold=True)
    canvas.write(f"{tally.hu} 胡", (_RIGHT, canvas.y + 60), 68, RED, "rm", bold=True)
    canvas.y += 112
    canvas.paragraph(explained["verdict"] or "", 30, BLACK)
    canvas.y += 16
