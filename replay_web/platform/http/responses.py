"""Answers that are not pages: JSON, files to save, spreadsheets and cached assets."""

import csv
import io
import re
from collections.abc import Iterable
from urllib.parse import quote

from flask import Response
from pydantic import BaseModel

from replay_web.platform.language import language, say
from schemas.messages import Message


def json_response(answer: BaseModel, status: int = 200) -> Response:
    """A model as JSON, with its messages in the reader's language."""
    text = answer.model_dump_json(context={"lang": language()})
    return Response(f"{text}\n", status, mimetype="application/json")


def download(content: bytes | str | Iterable[bytes], name: str, mimetype: str) -> Response:
    """A file to save. `name` may be a user's own text."""
    name = name.replace(": ", " - ")
    stem, _, extension = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name).rpartition(".")
    name = f"{stem.strip(' .')[:80] or 'huapai'}.{extension}"
    plain = name if re.fullmatch(r"[\w .-]+", name, re.ASCII) else f"huapai.{extension}"
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})


def spreadsheet(rows: Iterable[Iterable[Message | str | float | None]], name: str) -> Response:
    """A CSV download with a BOM, so that Excel shows its Chinese, and with formulas escaped."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return download(text.getvalue().encode("utf-8-sig"), name, "text/csv")


def _cell(value: Message | str | float | None) -> str | float | None:
    if not isinstance(value, Message | str):
        return value
    text = say(value)
    return f"'{text}" if re.match(r"[\t\r\n]|\s*[-=+@＝＋－＠]", text) else text


def forever(response: Response, shared: bool = True) -> Response:
    """Let a response be cached for good. Its address must change whenever its content does."""
    scope = "public" if shared else "private"
    response.headers["Cache-Control"] = f"{scope}, max-age=31536000, immutable"
    return response
