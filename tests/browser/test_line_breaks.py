"""Where lines break on a phone."""

import pytest
from playwright.sync_api import expect

from schemas.cards import FACES
from tutorials.course import course

#: At each width of the step, the words in which a line starts with a closing mark or ends with an
#: opening one.
STRANDED = """(root) => {
  const boxes = () => {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    for (let node; (node = walker.nextNode()); ) {
      const block = node.parentElement.closest("p, li");
      if (!block || node.parentElement.closest("rt, .inline-cards")) continue;
      if (node.matches?.(".inline-cards")) found.push([block, "▯", node.getBoundingClientRect()]);
      for (let at = 0; at < (node.data?.length ?? 0); at++) {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        found.push([block, node.data[at], range.getBoundingClientRect()]);
      }
    }
    return found;
  };
  const stranded = new Set();
  for (let width = 250; width < 400; width += 7) {
    root.style.width = `${width}px`;
    boxes().reduce((before, after) => {
      const pair = before[1] + after[1];
      const broken = before[0] === after[0] && after[2].top >= before[2].bottom - 2;
      if (broken && /^[（“(]|[。，、；：？！）”.,;:?!)]$/.test(pair)) stranded.add(pair);
      return after;
    }, []);
  }
  return [...stranded];
}"""


@pytest.mark.parametrize("name", ["whole-hand", "count-tong"])
def test_punctuation_stays_with_its_term_or_cards(open_page, name):
    page, stranded = open_page(f"/learn/lessons/{name}", "phone", "zh"), []
    for step in course()[name].steps:
        stranded += page.locator(f".step[data-step={step.id}]").evaluate(STRANDED)
        page.locator("#skip").dispatch_event("click")
    assert stranded == []


def test_a_term_opens_from_the_keyboard(open_page):
    page = open_page("/learn/cards/三")
    for key in ("Enter", "Space"):
        page.get_by_role("button", name="精", exact=True).press(key)
        expect(page.locator("dialog[open] h2")).to_contain_text("精")
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_previous_and_next_share_a_row_on_a_small_phone(open_page, lang):
    page = open_page("/learn/cards", "phone", lang, viewport={"width": 320, "height": 640})
    for face in (face for face in FACES if len(face) > 1):
        page.goto(f"/learn/cards/{face}")
        before, after = (page.locator(f"a[rel={rel}]").bounding_box() for rel in ("prev", "next"))
        assert before["y"] == after["y"] and after["x"] + after["width"] <= 320, face
