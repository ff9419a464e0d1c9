"""Sentences made of other sentences."""

import pytest

from schemas.messages import Message


def test_a_quoted_move_has_one_pair_of_quotes():
    move = Message("“{name}”", name="对五")
    told = Message(
        "In the game {name} chose this: {move}. It is sound too.", name="阿江", move=move
    )
    assert move.render("zh") == "“对五”"
    assert told.render("zh") == "实战中阿江的选择是“对五”，也可以。"


def test_a_users_own_quotes_stay():
    title = Message("{title}", title="认识“上大人”的牌")
    assert Message("“{name}”", name=title).render("zh") == "“认识“上大人”的牌”"


#: A template, its name, and the Chinese. The catalogue has a space beside only the first's name.
SPACED_NAMES = [
    ("{name} wins", "阿枫", "阿枫和了"),
    ("{name} wins", "阿枫（机器人）", "阿枫（机器人）和了"),
    ("{name} wins", "玩家 A", "玩家 A 和了"),
    ("Watch from {name}'s seat", "Zoë", "换到 Zoë 的视角"),
    ("Watch from {name}'s seat", "玩家 A", "换到玩家 A 的视角"),
    ("{name} deals", "Ann", "Ann 坐庄"),
    ("{name} deals", "阿枫", "阿枫坐庄"),
]


@pytest.mark.parametrize(("template", "name", "chinese"), SPACED_NAMES)
def test_chinese_has_a_space_only_beside_a_latin_name(template, name, chinese):
    message = Message(template, name=name)
    assert message.render("zh") == chinese
    assert message.render("en") == template.format(name=name)
