"""A day's use of the HTTP API, by area. Each area has visitors of its own, so any can run alone."""

from tests.compatibility.scenario import (
    accounts,
    cards,
    classes,
    drafts,
    hands,
    lessons,
    records,
    review,
    tables,
)

AREAS = {
    "hands": hands.hands,
    "pads": hands.pads,
    "records": records.library,
    "notes": records.notes,
    "review": review.review,
    "practice": review.practice,
    "bot-tables": tables.against_bots,
    "people-tables": tables.among_people,
    "lessons": lessons.lessons,
    "courses": lessons.courses,
    "drills": cards.drills,
    "decks": cards.decks,
    "drafts": drafts.drafts,
    "draft-steps": drafts.steps,
    "classes": classes.classes,
    "paper": classes.paper,
    "accounts": accounts.accounts,
}
