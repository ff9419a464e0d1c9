import pytest

from replay_web.learn.trainer import pictures
from replay_web.ui.cards import drawn
from replay_web.ui.cards.pictures import DRAWN_URL
from tests.costs import calls
from tutorials.trainer.questions import Picture


@pytest.mark.parametrize("whole", [True, False])
def test_a_base_image_of_our_deck_is_made_once_and_read_back_exactly(monkeypatch, tmp_path, whole):
    monkeypatch.setattr(drawn, "user_cache_path", lambda _: tmp_path)
    uncached = pictures.cached_base_image.__wrapped__
    made = uncached("/another deck", "花五", whole, 0)
    makings = calls(monkeypatch, pictures, "base_image")
    assert uncached(DRAWN_URL, "花五", whole, 0) == uncached(DRAWN_URL, "花五", whole, 0) == made
    assert len(makings) == 1


def test_another_hand_is_drawn_once_and_only_for_our_deck(monkeypatch, tmp_path):
    monkeypatch.setattr(drawn, "user_cache_path", lambda _: tmp_path)
    pictures.cached_base_image.cache_clear()
    drawings = calls(monkeypatch, pictures, "draw_in_hand")
    ours, other = (Picture(face="六", view="tip", key="0", hand=hand) for hand in (0, 2))
    base = pictures.base_of(DRAWN_URL, other)
    assert base != pictures.base_of(DRAWN_URL, ours)
    pictures.cached_base_image.cache_clear()
    assert pictures.base_of(DRAWN_URL, other) == base
    assert pictures.base_of("/another deck", other) is pictures.base_of("/another deck", ours)
    assert len(drawings) == 1
