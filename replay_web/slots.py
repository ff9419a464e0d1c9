"""Every slot: who fills it, in which order, and what its page passes to them."""

from typing import Final

from replay_web.ui.slots import Slot

SLOTS: Final = {
    # Every page
    "settings": Slot(("my_table", "decks")),
    # The top of the account page
    "account": Slot(("my_table",)),
    # The home page: beside its main button, under "Where you stopped", and at its end
    "home_play": Slot(("table",)),
    "home_resume": Slot(
        ("classes", "editor", "lessons", "notebook", "scorepad", "table", "trainer", "viewer")
    ),
    "home": Slot(("library",)),
    # The library and the viewer
    "library_tools": Slot(("notebook", "review")),
    "library_top": Slot(("notebook",)),
    "viewer_head": Slot(("review", "live")),
    "viewer_actions": Slot(("review", "table")),
    "viewer_noted": Slot(("notebook",), given=("game_id",)),
    "viewer_teach": Slot(("live", "editor", "paper"), given=("game",)),
    # A table, and a set deal that has moved to another device
    "table_head": Slot(("live",)),
    "table_elsewhere": Slot(("classes",), given=("table_id",)),
    # A notebook whose game has been saved
    "notebook_saved": Slot(("scorepad",), given=("notebook_id", "pad_id")),
    # The calculator
    "calculator_actions": Slot(("editor", "scorepad")),
    # The rule book, under the points that 胡 are worth
    "rulebook_points": Slot(("paper",), given=("rules",)),
    # The card of the visitor's table, beside "Share"
    "my_table_actions": Slot(("classes",)),
    # The course map, before and after the teachers' lessons; and the end of a lesson
    "learn_first": Slot(("trainer",)),
    "learn": Slot(("classes", "editor", "practice")),
    "lesson_end": Slot(("classes", "editor"), given=("lesson_id", "copyable")),
    # The teachers' hub, and a published lesson wherever its teacher sees it
    "teach": Slot(("live", "classes", "decks", "editor", "paper"), given=("courses",)),
    "lesson_actions": Slot(("live", "classes", "paper"), given=("lesson_id",)),
    # A class's page, beside "Set homework"
    "class_actions": Slot(("live",), given=("class_id",)),
    # The top of a pupil's page in a class
    "homework": Slot(("live",), given=("class_id",)),
    # A course's page. The built-in course has no id.
    "course_actions": Slot(("classes",), given=("course_id",)),
}
