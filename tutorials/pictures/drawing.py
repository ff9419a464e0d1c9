"""The one design of all pictures: a headline and a seal, felt, a sheet of paper, small print."""

from typing import Final

from PIL import Image

from schemas.messages import Language, Message
from tutorials.faces.style import RED, WHITE
from tutorials.pictures.blocks import BODY, FELT, GOLD, PAPER, SMALL, Column, pile_height
from tutorials.pictures.canvas import Canvas, DrawCard
from tutorials.pictures.content import Picture, Piles, Preview, Words, short_title

WIDTH: Final = 1080
#: More than the fullest picture needs. Anything below it would be cut off.
TALLEST: Final = 5000
PREVIEW_SIZE: Final = (1200, 630)
_MARGIN: Final = 48
_SEAL: Final = 168
_TONES: Final = {"gold": GOLD, "good": (0x9B, 0xE3, 0xBE), "bad": (0xFF, 0xA9, 0x9E)}
_ORNAMENT: Final = ("上", "大", "人", "花五", "可", "知", "礼")
_BRAND: Final = "公安花牌"


def draw_picture(picture: Picture, lang: Language, cards: DrawCard) -> Image.Image:
    canvas = Canvas(Image.new("RGB", (WIDTH, TALLEST), FELT.ground), lang, cards)
    felt = Column(canvas, FELT, _MARGIN, WIDTH - _MARGIN, _head(canvas, picture) + 28)
    felt.draw(picture.felt)
    if picture.paper:
        felt.y = _sheet(canvas, picture, round(felt.y) + 8) + 28
    flowers = [Message("Blue cards marked 花 are flowered.")] * canvas.shows_flowers
    for note in (*picture.notes, *flowers):
        felt.paragraph(note, SMALL, FELT.quiet, most=6)
    bottom = min(round(felt.y) + 116, TALLEST)
    _sign(canvas, bottom - 92, bottom)
    return canvas.image.crop((0, 0, WIDTH, bottom))


def _head(canvas: Canvas, picture: Picture) -> float:
    """Returns where it ends. It is darker than the felt, which is put back once that is known."""
    canvas.pen.rectangle((0, 0, WIDTH, TALLEST), FELT.well)
    right = WIDTH - _MARGIN
    _seal(canvas, picture.seal, right - _SEAL, _MARGIN)
    words = Column(canvas, FELT, _MARGIN, right - _SEAL - 28, _MARGIN - 12)
    sizes = (64, 50) if picture.figure else (96, 84, 64, 50)
    size = canvas.fitting(picture.headline, sizes, words.width)
    if not (picture.figure or picture.facts):
        words.y = _MARGIN + _SEAL / 2 - size * 0.7
    words.paragraph(picture.headline, size, WHITE, bold=True, most=3)
    if picture.figure:
        size = canvas.fitting(picture.figure, (96, 84, 64, 50), words.width)
        words.y -= 8
        words.paragraph(picture.figure, size, _TONES[picture.tone], bold=True, most=2)
    if words.y >= _MARGIN + _SEAL:
        words = Column(canvas, FELT, _MARGIN, right, words.y)
    for line in _fact_lines(canvas, picture.facts, words.width):
        words.paragraph(line, SMALL, FELT.quiet, most=3)
    bottom = max(words.y + 28, 2 * _MARGIN + _SEAL)
    canvas.pen.rectangle((0, bottom, WIDTH, TALLEST), FELT.ground)
    canvas.pen.line((0, bottom, WIDTH, bottom), GOLD, 3)
    return bottom


def _fact_lines(canvas: Canvas, facts: list[Words], width: int) -> list[str]:
    """Broken between facts, rather than within one."""
    lines: list[str] = []
    for fact in map(canvas.say, facts):
        if lines and canvas.length(f"{lines[-1]} · {fact}", SMALL) <= width:
            lines[-1] += f" · {fact}"
        else:
            lines.append(fact)
    return lines


def _seal(canvas: Canvas, word: str, left: int, top: int) -> None:
    canvas.plate((left, top, left + _SEAL, top + _SEAL), 26, RED)
    canvas.plate((left + 11, top + 11, left + _SEAL - 11, top + _SEAL - 11), 17, WHITE, 4)
    size = 108 if len(word) == 1 else 64
    canvas.write(word, (left + _SEAL / 2, top + _SEAL / 2), size, WHITE, "m", bold=True)


def _sheet(canvas: Canvas, picture: Picture, top: int) -> float:
    """Returns where it ends. The paper runs to the bottom until that is known."""
    left, right, radius = 24, WIDTH - 24, 28
    canvas.pen.rectangle((left, top + radius, right - 1, TALLEST), PAPER.ground)
    canvas.plate((left, top, right, top + 2 * radius), radius, PAPER.ground)
    paper = Column(canvas, PAPER, left + 36, right - 36, top + 24)
    paper.draw(picture.paper)
    end = round(paper.y)
    # The last row of words may reach into the rounded end, so that is laid behind it.
    kept = canvas.image.crop((left, end - radius - 12, right, end - 12))
    canvas.pen.rectangle((0, end - 12, WIDTH, TALLEST), FELT.ground)
    canvas.plate((left, end - 12 - radius, right, end - 12 + radius), radius, PAPER.ground)
    canvas.image.paste(kept, (left, end - radius - 12))
    return end - 12 + radius


def _sign(canvas: Canvas, top: int, bottom: int) -> None:
    width, middle = canvas.image.width, (top + bottom) / 2
    canvas.pen.rectangle((0, top, width, bottom), FELT.well)
    canvas.write(" ".join(_BRAND), (width / 2, middle), SMALL, GOLD, "m", bold=True)
    for side in (-1, 1):
        ends = (width / 2 + side * 124, middle, width / 2 + side * 240, middle)
        canvas.pen.line(ends, FELT.line, 2)


def draw_preview(preview: Preview, lang: Language, cards: DrawCard) -> Image.Image:
    """Everything is centred, since some chats keep only a square from the middle."""
    canvas = Canvas(Image.new("RGB", PREVIEW_SIZE, FELT.ground), lang, cards)
    width, height = PREVIEW_SIZE
    room, head = width - 2 * _MARGIN, 190
    if preview.hand:
        tallest = max(map(pile_height, preview.hand))
        card = min(round((height - head - 48) / tallest), 104)
        top = (height + head - tallest * card) / 2 - 14
        Column(canvas, FELT, _MARGIN, width - _MARGIN, top).piles(Piles(piles=preview.hand), card)
    else:
        _fan(canvas, head + 44)
    canvas.pen.rectangle((0, 0, width, head), FELT.well)
    canvas.pen.line((0, head, width, head), GOLD, 3)
    title, line = short_title(preview.title), short_title(preview.line)
    size = canvas.fitting(title, (84, 64, 50), room)
    canvas.write(title, (width / 2, 68), size, WHITE, "m", True, room)
    size = canvas.fitting(line, (BODY, SMALL), room)
    canvas.write(line, (width / 2, 146), size, GOLD, "m", width=room)
    return canvas.image


def _fan(canvas: Canvas, top: int) -> None:
    for place, face in enumerate(_ORNAMENT):
        away = place - len(_ORNAMENT) // 2
        card = canvas.whole_card(face, 140).rotate(-7 * away, Image.Resampling.BICUBIC, True)
        x = canvas.image.width / 2 + 112 * away - card.width / 2
        canvas.lay(card, (x, top + 7 * away**2))
