"""Reading drawn plans."""

from playwright.sync_api import expect

_GROUPS = """plan => [...plan.querySelectorAll(".plan-group:not(.spare)")].map((group) => {
    const faces = (selector) => [...group.querySelectorAll(selector)].map((c) => c.dataset.face);
    return [faces(".card"), faces(".plan-missing").sort(), group.matches(".differs")];
})"""


def drawn_groups(plan):
    """Each group's cards, its ghosted cards, and whether it is lit."""
    return plan.evaluate(_GROUPS)


def expect_plans(page, plans):
    drawn = page.locator(".plan")
    expect(drawn.locator("figcaption")).to_have_text(
        [f"{p['title']} {p['caption']}" for p in plans]
    )
    for plan, shown in zip(plans, drawn.all(), strict=True):
        groups = [[g["cards"], sorted(g["missing"]), g["differs"]] for g in plan["groups"]]
        assert drawn_groups(shown) == groups
