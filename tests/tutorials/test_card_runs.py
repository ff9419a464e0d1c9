import pytest

from tutorials.markup import card_runs


@pytest.mark.parametrize("text", ["自摸", "手牌", "😄", "上太"])
def test_words_that_name_no_card_stay_text(text):
    assert card_runs(text) == []


def test_each_word_is_a_run():
    assert card_runs("上大 花五") == [("上", "大"), ("花五",)]
