from pathlib import Path

import pytest

from replay_web.tools.rulebook import examples
from schemas.rules import PRESETS, Rules
from tutorials.glossary import GLOSSARY

DOCS = Path(__file__).parents[4] / "docs"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_examples_show_what_the_text_says_of_them(client, preset):
    hands = examples.hands(PRESETS[preset])
    assert {name: hand["points"] > 0 for name, hand in hands.items()} == {
        "winning": True,
        "short": False,
        "melded": True,
    }
    assert hands["melded"]["bonus"] == 1
    page = client.get(f"/rules?preset={preset}").text
    assert all(term.pinyin in page for term in GLOSSARY)


def test_each_house_rule_example_shows_a_difference():
    assert {name: tuple(each.hu.values()) for name, each in examples.differences().items()} == {
        "main_jing": (10, 11),
        "wild_table": (16, 18),
        "zhao_table": (16, 24),
    }


def test_the_manual_has_every_term_and_house_rule():
    text = (DOCS / "rules.md").read_text(encoding="utf-8")
    assert [term.word for term in GLOSSARY if f"| {term.word} | {term.pinyin} |" not in text] == []
    assert [name for name in Rules.model_fields if f"| `{name}` |" not in text] == []
