"""Worksheets, keys and handouts, and users' text in them."""

from collections import Counter
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recorder.game.replay import state_after
from schemas.errors import TooLargeError
from schemas.lesson_steps import Step
from schemas.record import Note, Remark, Variation
from tests.tutorials.paper.samples import blank, every_kind, pages, stamps, text_of
from tutorials.course import course
from tutorials.grading import lesson_from_json
from tutorials.paper.document import TEXT_WIDTH, PdfContext, width_of
from tutorials.paper.exercises import EXERCISES
from tutorials.paper.handout import handout_pdf
from tutorials.paper.markdown import markdown_blocks
from tutorials.paper.typesetting import BODY, paragraph
from tutorials.paper.worksheet import answer_key_pdf, worksheet_pdf

PDF = PdfContext("en", blank)


def printed(markdown):
    return PDF.build("", markdown_blocks(PDF, markdown))


def test_every_kind_of_step_can_be_printed():
    kinds = {
        get_args(step.model_fields["kind"].annotation)[0] for step in get_args(get_args(Step)[0])
    }
    assert set(EXERCISES) == kinds


def test_answers_are_in_the_key_and_not_on_the_worksheet(won_record):
    lesson = lesson_from_json(every_kind(won_record))
    sheet, key = text_of(worksheet_pdf(PDF, lesson)), text_of(answer_key_pdf(PDF, lesson))
    assert all(f"Step {n} " in sheet for n in range(1, 13))
    for answer in ("SECRET", "This is 六", "It counts 18 胡", "五 is 主精", "The move:", "too: 17"):
        assert answer in key and answer not in sheet
    assert "chance to win" in key and "Pale cards are" in key and "Coach:" not in sheet
    assert "Step 4 B Answer: Black" in key and "B. Black" in sheet


@pytest.mark.parametrize("kind", ["walk", "play"])
def test_a_worksheet_shows_no_hand_but_the_learners(won_record, kind):
    step = {"id": "a", "kind": kind, "record": "game", "seat": 1, "end": 0}
    lesson = lesson_from_json(every_kind(won_record) | {"steps": [step]})
    (page,) = pages(worksheet_pdf(PDF, lesson))
    assert Counter(card[0] for card in stamps(page)) == Counter(won_record.events[0].hands[1])


def test_a_broken_picture_does_not_stop_the_worksheet(won_record):
    file = every_kind(won_record) | {"pictures": {"shades": "data:image/png;base64,AAAA"}}
    assert "cannot be printed" in text_of(worksheet_pdf(PDF, lesson_from_json(file)))


def test_every_lesson_of_the_course_prints_in_chinese():
    for lesson in course().values():
        text = text_of(worksheet_pdf(PdfContext("zh", blank), lesson))
        assert f"第 {len(lesson.steps)} 步" in text


def test_a_handout_has_each_note_its_position_its_variations_and_the_count(won_record):
    other = Variation(
        title="Instead", events=won_record.events[11:14], notes=(Remark(event=12, text="Deeper"),)
    )
    note = Note(event=10, text="Look **here**", ask=True, variations=(other,))
    pdf = handout_pdf(PDF, won_record.model_copy(update={"title": "周五", "notes": (note,)}))
    text = text_of(pdf)
    order = ["周五", "10. ", "Look", "What would you do", "Instead", "12. ", "Deeper", "Back to"]
    places = [text.index(part) for part in (*order, f"{won_record.events[-1].hu} 胡 wins")]
    assert places == sorted(places)
    drawn = [card[0] for page in pages(pdf) for card in stamps(page)]
    state = state_after(won_record.events[:11], won_record.rules)
    assert Counter(drawn[76:][: len(state.cards[0])]) == Counter(state.cards[0])


def test_a_handout_stops_where_its_record_breaks_a_rule(won_record):
    events = won_record.events
    for broken in ((*events[:8], *events[20:]), events[1:]):
        notes = (Note(event=15, text="Never reached"),)
        record = won_record.model_copy(update={"events": broken, "notes": notes})
        text = text_of(handout_pdf(PDF, record))
        assert "breaks the rules" in text and "Never reached" not in text


def test_what_nobody_would_print_is_refused(won_record):
    notes = (Note(event=1, text="字" * 20_000),) * 30
    with pytest.raises(TooLargeError, match="too long to print"):
        handout_pdf(PDF, won_record.model_copy(update={"notes": notes}))


def test_markup_in_a_note_stays_text():
    markup = '<img src="secret.png"/> <b>x</b> &amp <font name="x">'
    assert markup in text_of(printed(markup))


def test_markdown_is_set_and_its_cards_are_drawn():
    pdf = printed("# Head\n\n3. one\n4. [[上大人]] [[no cards]]\n\n| a | b |\n|---|---|\n| c | d |")
    assert "Head 3. one 4. [[no cards]] a | b c | d" in text_of(pdf)
    assert [card[0] for card in stamps(pages(pdf)[0])] == list("上大人")


def test_a_long_paragraph_runs_on_over_pages_and_loses_nothing():
    pdf = printed("花牌很好玩，" * 1500)
    assert len(pages(pdf)) > 3 and text_of(pdf).replace(" ", "").count("花") == 1500
    assert not any(line.startswith("，") for line in pages(pdf)[0].extract_text().splitlines())


_MARKS = st.sampled_from(
    ["[[", "]]", "**", "\n", "\n\n", "> ", "- ", "```", "|", "三", " ", "W" * 70]
)


@given(st.lists(_MARKS | st.text(max_size=20), max_size=30).map("".join))
def test_any_text_prints_within_the_margins(text):
    assert printed(f"x {text}").startswith(b"%PDF")
    lines = paragraph(PDF, text)
    lines.wrap(TEXT_WIDTH, 1000)
    for line in lines.lines:
        assert width_of("".join(run.text for run in line).strip(), BODY.size) <= TEXT_WIDTH + 0.01
