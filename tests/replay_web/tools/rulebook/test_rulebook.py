import re
from pathlib import Path

import pytest

from recorder.wording.house_rules import differences
from replay_web.tools.rulebook.comparison import comparison
from replay_web.ui.my_table import rules_query
from schemas.rules import Rules
from tests.tutorials.rule_mixes import mixes
from tutorials.glossary import GLOSSARY

DOCS = Path(__file__).parents[4] / "docs"


def chapters(client, **query):
    """The book's text up to the comparison, which tells of every table's rules."""
    page = client.get("/rules", query_string=query).text.partition('id="house"')[0]
    return " ".join(re.sub("<[^>]*>", " ", page).split())


@pytest.mark.parametrize("rules", mixes(8))
def test_each_difference_is_summed_up_and_marked_once_in_its_place(client, rules):
    page = client.get("/rules", query_string=rules_query(rules)).text
    marked = re.findall(r'id="rule-(\w+)"', page)
    assert sorted(marked) == sorted(re.findall(r'href="#rule-(\w+)"', page))
    assert sorted(marked) == sorted(differences(rules))
    assert all(term.pinyin in page for term in GLOSSARY)


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ({}, "remaining 36 are the wall", "≠"),
        ({"seats": 2, "wilds": 1}, "remaining 60 are the wall", "末家"),
        ({"wilds": 0}, "110 cards", "A 别杠 stands for"),
        ({"preset": "five_jing"}, "(乙, 三, 五, 七, 九)", "Every three black 对 add"),
        ({"preset": "jingzhou"}, "and two 别杠 is 12", "can be claimed as any 精"),
        ({"min_hu": 0}, "at least 0 胡", "still cannot win"),
        ({"max_dui": 0}, "Nobody may claim a 对", "Two from your hand"),
        ({"preset": "common"}, "(包两家) +6 −6 0", "Nobody wins on"),
    ],
)
def test_the_chapters_say_what_holds_under_the_rules(client, query, said, unsaid):
    text = chapters(client, **query)
    assert said in text and unsaid not in text


def test_the_book_is_the_readers_own_unless_a_link_names_rules(client):
    client.put("/api/v1/my-table", json={"rules": {"min_hu": 21}})
    assert "at least 21 胡" in chapters(client)
    assert "at least 17 胡" in chapters(client, preset="source")
    broken = chapters(client, min_hu="many")
    assert "cannot be read" in broken and "at least 21 胡" in broken


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("main_jing", [10, 11]),
        ("wild_table", [16, 18, 24]),
        ("zhao_table", [16, 24]),
        ("jing", [2, 12]),
        ("black_dui_bonus", [1, 0]),
    ],
)
def test_each_house_rule_example_shows_a_difference(name, counts):
    assert [each.hu for each in comparison(name, getattr(Rules(), name)).values] == counts


def test_the_manual_has_every_term_and_house_rule():
    text = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [term.word for term in GLOSSARY if f"| {term.word} | {term.pinyin} |" not in text] == []
    assert [name for name in Rules.model_fields if f"| `{name}` |" not in text] == []


def test_the_book_leads_to_the_printed_sheet_for_its_own_rules(client):
    page = client.get("/rules?preset=jingzhou&min_hu=21").text
    assert "/teach/print/scoring-sheet.pdf?preset=jingzhou&amp;min_hu=21" in page
