from dataclasses import replace

import pytest

from replay_web.app import FEATURES
from replay_web.slots import SLOTS
from replay_web.ui.slots import Slot, check_slots, render_slot


@pytest.mark.parametrize("home", [Slot(()), Slot(("library", "decks")), Slot(("libary",))])
def test_a_slot_that_disagrees_with_the_features_is_refused(home):
    with pytest.raises(LookupError, match="'home'"):
        check_slots(SLOTS | {"home": home}, FEATURES)


def test_a_template_that_no_feature_declares_is_refused():
    features = [replace(each, slots=()) if each.name == "library" else each for each in FEATURES]
    with pytest.raises(LookupError, match=r"\('library', 'home'\)"):
        check_slots(SLOTS | {"home": Slot(())}, features)


def test_parts_come_in_order_and_get_exactly_what_is_declared(app):
    with app.test_request_context():
        html = render_slot("lesson_actions", lesson_id="one")
        assert 0 < html.index("/teach/classes?lesson=one") < html.index("/teach/print?lesson=one")
        with pytest.raises(TypeError, match="lesson_id"):
            render_slot("lesson_actions")
