"""The printing page and its PDFs. reportlab is slow to import, so each route imports its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from flask import Blueprint, Response, render_template, request
from pydantic import BaseModel

from recorder.review import Decision
from recorder.review.moments import decisive_moments
from replay_web.games.library import StoredGame, shown_record, visible_game
from replay_web.games.review import finished_review
from replay_web.learn.lessons import visible_edition
from replay_web.platform.http.errors import RefusalError
from replay_web.platform.http.lanes import heavy
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.platform.http.responses import download
from replay_web.platform.http.tickets import TICKET
from replay_web.platform.language import language, say
from replay_web.teach.classes import lesson_choices, may_have_answers
from replay_web.ui.cards.drawn import BACK
from replay_web.ui.cards.pictures import card_picture, cards_url
from replay_web.ui.my_table import linked_rules, my_table
from schemas.messages import Message
from schemas.reading import validate
from schemas.rules import choose_rules
from tutorials.paper import sizes

if TYPE_CHECKING:
    from tutorials.paper.document import PdfContext

blueprint = Blueprint("paper", __name__)


class _DeckOptions(BaseModel):
    width: float = sizes.PLAYING_MM
    backs: bool = False


class _HandoutOptions(BaseModel):
    #: The seat whose decisive moments are explained.
    review: int | None = None


def _pdf_download(name: Message | str, make: Callable[["PdfContext"], bytes]) -> Response:
    from tutorials.fonts import FontError
    from tutorials.paper.document import PdfContext

    try:
        content = make(PdfContext(language(), card_picture, cards_url()))
    except FontError:
        message = Message("The server has no Chinese font to print with. Check HUAPAI_FONT there.")
        raise RefusalError(503, "no_font", message) from None
    return download(content, f"{say(name)}.pdf", "application/pdf")


@blueprint.get("/teach/print")
def print_page() -> str:
    lessons = lesson_choices(request.args.get("lesson"))
    return render_template("paper/print.html", sizes=sizes, lessons=lessons)


@blueprint.get("/teach/print/deck.pdf")
@heavy
@rate_limit(10)
def deck() -> Response:
    from tutorials.paper.cutouts import deck_pdf

    options = validate(_DeckOptions, {k: v for k, v in request.args.items() if v})
    back = BACK if options.backs else None
    rules = linked_rules() or my_table().rules
    return _pdf_download(
        Message("花牌 cards to cut out"), lambda pdf: deck_pdf(pdf, options.width, back, rules)
    )


@blueprint.get("/teach/print/flash-cards.pdf")
@heavy
@rate_limit(10)
def flash_cards() -> Response:
    from tutorials.paper.cutouts import flash_cards_pdf

    return _pdf_download(Message("花牌 flash cards"), flash_cards_pdf)


@blueprint.get("/teach/print/scoring-sheet.pdf")
@heavy
@rate_limit(20)
def scoring_sheet() -> Response:
    from tutorials.paper.scoring_sheet import scoring_sheet_pdf

    # Every argument is a rule, so a misspelt one is refused and not passed over.
    chosen = {k: v for k, v in request.args.items() if k not in ("lang", TICKET)}
    rules = choose_rules(chosen) if chosen else my_table().rules
    return _pdf_download(Message("Scoring sheet"), lambda pdf: scoring_sheet_pdf(pdf, rules))


@blueprint.get("/teach/print/worksheet.pdf")
@heavy
@rate_limit(20)
def worksheet() -> Response:
    from tutorials.paper.worksheet import worksheet_pdf

    lesson = visible_edition(request.args.get("lesson", "")).lesson
    return _pdf_download(lesson.title.message, lambda pdf: worksheet_pdf(pdf, lesson))


@blueprint.get("/teach/print/answer-key.pdf")
@heavy
@rate_limit(20)
def answer_key() -> Response:
    from tutorials.paper.worksheet import answer_key_pdf

    edition = visible_edition(request.args.get("lesson", ""))
    if not may_have_answers(edition.id):
        raise RefusalError(404, "not_found", Message("The answer key is only for the teacher."))
    name = Message("Answer key: {title}", title=edition.lesson.title.message)
    return _pdf_download(name, lambda pdf: answer_key_pdf(pdf, edition.lesson))


@blueprint.get("/teach/print/records/<game_id>/handout.pdf")
@heavy
@rate_limit(20)
def handout(game_id: str) -> Response:
    from tutorials.paper.handout import handout_pdf

    game = visible_game(game_id)
    seat = validate(_HandoutOptions, {k: v for k, v in request.args.items() if v}).review
    record, judged = shown_record(game), [] if seat is None else _key_moves(game, seat)
    name = record.title or Message("Handout")
    return _pdf_download(name, lambda pdf: handout_pdf(pdf, record, judged))


def _key_moves(game: StoredGame, seat: int) -> list[Decision]:
    if (review := finished_review(game)) is None:
        message = Message("The coach is still going through this game. Try again in a minute.")
        raise RefusalError(409, "not_reviewed", message)
    for reviewed in review.seats:
        if reviewed.seat == seat:
            return decisive_moments(reviewed.decisions)
    raise RefusalError(404, "not_found", Message("This game has no review of seat {n}.", n=seat))
