"""A lesson with every kind of step, and reading a PDF back."""

import base64
import io
import re

from PIL import Image
from pypdf import PdfReader

HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"
MM = 72 / 25.4


def blank(face, width):
    """In place of a drawn card, where only the layout is looked at."""
    return Image.new("RGBA", (10, 39), "white")


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in pages(pdf)).split())


def stamps(page):
    """Each card on a page: its face, and its left, bottom and width in mm."""
    found = []
    for operands, operator in page.get_contents().operations:
        if operator == b"cm":
            matrix = [float(number) / MM for number in operands]
        elif operator == b"Do" and (name := re.search(r"card(\w+)w", operands[0])):
            found.append((bytes.fromhex(name[1]).decode(), matrix[4], matrix[5], matrix[0]))
    return found


def every_kind(record):
    """A lesson file whose explanations all say SECRET."""
    file = io.BytesIO()
    Image.linear_gradient("L").resize((240, 80)).save(file, "PNG")
    before_discard = next(n for n, e in enumerate(record.events) if e.type == "discard") - 1
    options = [{"text": {"en": "Red"}}, {"text": {"en": "Black, as [[孔]]"}, "right": True}]
    steps = [
        {"kind": "text", "text": {"en": "Read **this**."}, "cards": ["上"], "picture": "shades"},
        {"kind": "name_card", "card": "六", "options": ["十", "土"]},
        {"kind": "find_card", "card": "乙", "options": ["己"], "tip": True},
        {"kind": "choice", "text": {"en": "Which ink?"}, "options": options},
        {"kind": "pick_group", "hand": "上大人孔九"},
        {"kind": "arrange", "hand": "二三四五六七"},
        {"kind": "count_hu", "hand": HAND, "accept": [17]},
        {"kind": "main_jing", "hand": HAND},
        {"kind": "move", "record": "game", "event": before_discard},
        {"kind": "move", "hand": HAND.replace("二四", "二二")[1:], "offered": "二", "seen": "孔"},
        {"kind": "walk", "record": "game", "start": 4, "end": 9, "seat": 0},
        {"kind": "play", "record": "game", "goal": "finish"},
    ]
    explained = {"explanation": {"en": "SECRET"}}
    return {
        "format": "huapai-lesson",
        "version": 1,
        "title": {"en": "Every kind", "zh": "各种题型"},
        "steps": [{"id": f"s{n}"} | explained | step for n, step in enumerate(steps, 1)],
        "records": {"game": record.model_dump(mode="json")},
        "pictures": {
            "shades": f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
        },
    }
