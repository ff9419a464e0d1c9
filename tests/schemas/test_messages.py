"""Sentences made of other sentences."""

from schemas.messages import Message


def test_a_quoted_move_has_one_pair_of_quotes():
    move = Message("“{name}”", name="对五")
    told = Message("You chose “{move}”. Find a better move.", move=move)
    assert move.render("zh") == "“对五”"
    assert told.render("zh") == "你当时选的是“对五”。找一手更好的。"


def test_a_users_own_quotes_stay():
    title = Message("{title}", title="认识“上大人”的牌")
    assert Message("“{name}”", name=title).render("zh") == "“认识“上大人”的牌”"
