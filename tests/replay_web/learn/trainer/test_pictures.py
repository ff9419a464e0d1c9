import pytest

from replay_web.learn.trainer import pictures
from replay_web.ui.cards import drawn
from replay_web.ui.cards.pictures import DRAWN_URL
from tests.costs import calls


@pytest.mark.parametrize("whole", [True, False])
def test_a_base_image_of_our_deck_is_made_once_and_read_back_exactly(monkeypatch, tmp_path, whole):
    monkeypatch.setattr(drawn, "user_cache_path", lambda _: tmp_path)
    uncached = pictures.cached_base_image.__wrapped__
    made = uncached("/another deck", "花五", whole)
    makings = calls(monkeypatch, pictures, "base_image")
    assert uncached(DRAWN_URL, "花五", whole) == uncached(DRAWN_URL, "花五", whole) == made
    assert len(makings) == 1
