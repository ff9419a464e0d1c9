"""Paper under any mix of house rules."""

import pytest

from recorder.bots.self_play import play_game
from recorder.scoring.hu_table import points_for
from recorder.wording.house_rules import describe_rules
from schemas.rules import PRESETS, Rules
from tests.tutorials.paper.samples import blank, every_kind, pages, stamps, text_of
from tests.tutorials.rule_mixes import mixes
from tutorials.example_hands import melded_hand, short_hand, winning_hand
from tutorials.grading import lesson_from_json
from tutorials.paper.cutouts import deck_pdf
from tutorials.paper.document import PdfContext
from tutorials.paper.handout import handout_pdf
from tutorials.paper.scoring_sheet import scoring_sheet_pdf
from tutorials.paper.worksheet import answer_key_pdf, worksheet_pdf
from tutorials.points_table import points_table
from tutorials.set_hu_table import set_table, set_table_note


def squeezed(text):
    return "".join(str(text).split())


def test_the_examples_are_legal_and_do_what_is_said_of_them():
    for rules in mixes(150):
        assert winning_hand(rules).score.wins
        assert len(melded_hand(rules).score.tally.melds) == 5
        short = short_hand(rules)
        assert (short.score.round and not short.score.wins) if short else rules.min_hu < 17
        for row in points_table(rules, 5):
            assert {points_for(int(hu), rules) for hu in row.hu.split("–")} == {row.points}


@pytest.mark.parametrize("rules", mixes(5))
def test_the_scoring_sheet_names_its_rules_and_pictures_only_their_cards(rules):
    pdf = scoring_sheet_pdf(PdfContext("en", blank), rules)
    (page,) = pages(pdf)
    assert squeezed(describe_rules(rules)) in squeezed(text_of(pdf))
    assert squeezed(f"A win needs {rules.min_hu} 胡.") in squeezed(text_of(pdf))
    assert ("别杠" in {card[0] for card in stamps(page)}) == bool(rules.wilds)


def test_the_table_has_only_sets_that_the_rules_allow():
    assert set_table(PRESETS["five_jing"])["kan"] == [2, 1, 5, 6, 7, 9, None]
    assert set_table(PRESETS["jingzhou"])["zhao"] == [4, 2, 3, 4, None, 12, 14, None, None]
    assert set_table(Rules(wilds=0))["fan"] == [8, 4, None, 6, None, None, 28]
    assert "dui" not in set_table(Rules(max_dui=0))
    assert "is 12" in str(set_table_note(PRESETS["jingzhou"]))
    assert set_table_note(Rules(wild_table="highest", wilds=1)) is None


def test_a_deck_has_as_many_wilds_as_the_rules():
    pdf = deck_pdf(PdfContext("en", blank), rules=Rules(wilds=1))
    faces = [card[0] for page in pages(pdf) for card in stamps(page)]
    assert (len(faces), faces.count("别杠")) == (111, 1)
    assert "111 cards, with 1 别杠" in text_of(pdf)


def test_a_game_for_two_is_printed_with_two_seats_and_its_own_rules():
    rules = PRESETS["five_jing"].model_copy(update={"seats": 2})
    record, named = play_game(["greedy"] * 2, 1, rules), squeezed(describe_rules(rules))
    lesson = lesson_from_json(every_kind(record))
    sheet = text_of(worksheet_pdf(PdfContext("en", blank), lesson))
    assert "Previous" not in sheet and squeezed(sheet).count(named) == 3
    assert named in squeezed(text_of(answer_key_pdf(PdfContext("en", blank), lesson)))
    assert named in squeezed(text_of(handout_pdf(PdfContext("en", blank), record)))
