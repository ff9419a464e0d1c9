"""Choosing rules on a page, as a user does."""

from playwright.sync_api import expect


def answer(within, preset=None, **rules):
    """Answer "How does your table play?": a preset, and then single rules."""
    if preset:
        within.locator(f"[name=ask-preset][value={preset}]").check()
    for name, value in rules.items():
        question, text = within.locator(f"[data-asks={name}]"), str(value).lower()
        if not question.is_visible():
            within.locator(".rule-questions summary").click()
        offered = question.locator(f"input[value='{text}']")
        if offered.count():
            offered.first.check()
        else:
            question.locator("select").select_option(text)


def choose_rules(page, preset=None, **rules):
    """Change the rules for this page only."""
    page.locator("[data-change-rules]:visible").click()
    dialog = page.locator(".ask-dialog")
    expect(dialog).to_be_visible()
    answer(dialog, preset, **rules)
    dialog.locator(".ask-foot .primary").click()
    expect(dialog).to_have_count(0)
