"""Sentences made of other sentences."""

from recorder.review import name_action
from schemas.events import MakeMeld
from schemas.messages import Message


def test_a_quoted_move_has_one_pair_of_quotes():
    move = name_action(MakeMeld(type="dui", seat=0, cards=("五", "五", "五")))
    told = Message("The move played was “{move}”. Find a better one.", move=move)
    assert move.render("zh") == "“五”的对"
    assert told.render("zh") == "实战是“五的对”。找一手更好的。"


def test_a_users_own_quotes_stay():
    title = Message("{title}", title="认识“上大人”的牌")
    assert Message("“{name}”", name=title).render("zh") == "“认识“上大人”的牌”"
