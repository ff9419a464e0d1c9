"""The choices and limits of the editor's forms."""

from recorder.bots import BOTS
from recorder.game.engine import dealt_size
from replay_web.teach.editor.page_models import (
    EditorCatalogue,
    EditorLimits,
    EditorSetup,
    EditorStepKind,
)
from schemas import limits
from schemas.lesson import VERSION
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.drafting.step_kinds import KINDS, NO_RECORD, new_step


def catalogue() -> EditorCatalogue:
    return EditorCatalogue(
        kinds={
            key: EditorStepKind(name=kind.name, purpose=kind.purpose, blank=new_step(key))
            for key, kind in KINDS.items()
        },
        bots=[(name, bot.label) for name, bot in BOTS.items()],
        no_record=NO_RECORD,
        version=VERSION,
        setup=EditorSetup(
            dealer_hand_size=dealt_size(0, dealer=0),
            other_hand_size=dealt_size(1, dealer=0),
            deck_size=len(DEFAULT_RULES.setup.deck),
            jing={way: Rules(jing=way).setup.jing for way in ("three", "five")},
            default_rules=DEFAULT_RULES,
        ),
        limits=EditorLimits(
            title=limits.TITLE_CHARACTERS,
            text=limits.NOTE_CHARACTERS,
            items=limits.STEP_ITEMS,
            steps=limits.LESSON_STEPS,
        ),
    )
