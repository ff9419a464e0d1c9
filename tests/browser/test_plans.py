"""The coach's plans at the table and in practice, on a phone."""

from collections import Counter

from playwright.sync_api import expect

from replay_web.games.table import new_tables
from tests.browser.plans import drawn_groups, expect_plans
from tests.browser.test_table import by_mouse, cards
from tests.replay_web.games.table.players import deal_with
from tutorials.practice.topics import exercise

LESSON = {"format": "huapai-lesson", "version": 1, "title": {"en": "Quick or rich"}}
NEARLY = "上 大 人 可 知 礼 化 三 千 七 十 土 八 九 子 孔 乙 己 五 花五 别杠 二 四 六 六 孔"
#: The labels whose words run into a card or another label.
_COVERED = """(sheet) => {
  const words = (label) => {
    const range = document.createRange();
    range.selectNodeContents(label);
    return range.getBoundingClientRect();
  };
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const labels = [...sheet.querySelectorAll(".plan-kind, .plan-group small")];
  const cards = [...sheet.querySelectorAll(".card")].map((card) => card.getBoundingClientRect());
  const others = (label) => [...cards, ...labels.filter((each) => each !== label).map(words)];
  return labels
    .filter((label) => others(label).some((box) => meet(box, words(label))))
    .map((label) => label.textContent);
}"""


def test_a_hint_and_a_warning_draw_plans_of_ones_own_cards(open_page, monkeypatch):
    monkeypatch.setattr(new_tables, "_deal", lambda *_, **__: deal_with(NEARLY))
    page = open_page("/", "phone")
    table = page.request.post("/api/v1/tables", data={"seed": 3, "help": True}).json()
    page.goto(f"/play/{table['id']}")
    expect(page.get_by_text("Your turn")).to_be_visible()
    with page.expect_response("**/help") as asked:
        page.get_by_role("button", name="Hint").tap()
    plans = asked.value.json()["plans"]
    assert [plan["action"]["card"] for plan in plans] == ["二", "孔"]
    expect_plans(page, plans)
    for plan in plans:
        held = Counter(c for group in plan["groups"] for c in group["cards"])
        held.subtract(c for group in plan["groups"] for c in group["missing"])
        assert held + Counter([*plan["spare"], plan["action"]["card"]]) == Counter(NEARLY.split())
    expect(cards(page, "二")).to_be_in_viewport()
    expect(page.locator(".plan-groups").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".plan-kind")).to_have_text(["口", "口"])

    page.locator(".advice").get_by_role("button", name="Close").tap()
    by_mouse(page, "别杠")
    expect(page.get_by_role("dialog").locator(".plan")).to_have_count(2)
    expect(page.get_by_role("button", name="Play it anyway")).to_be_in_viewport()


def test_a_plans_labels_cover_no_card_and_no_other_label(open_page):
    hand = "上大人 可知 化花三千 八九子 孔孔 四五六 二 统:七七花七花七 对:土土土 对:十十十"
    narrow = {"width": 320, "height": 640}
    page = open_page(f"/calculator?hand={hand}&threw=花三", "phone", "zh", "on", viewport=narrow)
    expect(page.locator(".plan-kind", has_text="对").first).to_be_visible(timeout=60_000)
    assert page.locator(".plans").evaluate(_COVERED) == []


def test_a_sound_move_is_explained_once_and_by_its_own_plans(open_page):
    page = open_page("/", "phone")
    lesson = LESSON | {"steps": [{"id": "throw", "kind": "move", "hand": NEARLY}]}
    page.goto(f"/learn/lessons/{page.request.post('/api/v1/lessons', data=lesson).json()['id']}")
    page.locator(".near .hand button[data-face=孔]").first.tap(position={"x": 15, "y": 15})
    with page.expect_response(lambda response: "/answer" in response.url) as answered:
        page.get_by_role("button", name="Check").tap()
    verdict = answered.value.json()
    assert verdict["right"]
    assert [plan["action"]["card"] for plan in verdict["plans"]] == ["孔", "二"]
    expect(page.locator(".worked .plan")).to_have_count(2)
    expect(page.locator(".worked")).not_to_contain_text("Also right")


def test_practice_shows_a_wrong_moves_plan_alone_and_then_beside_the_answers(open_page, check_page):
    page = open_page("/learn/practice/discard-1-7", "phone", "zh")
    page.locator(".near .hand").wait_for()
    expect(page.locator(".plan")).to_have_count(0)
    task = exercise("discard", 1, 7)
    wrong = task.judgement.candidates[-1].action.card
    page.locator(f".near .hand button[data-face={wrong}]").last.tap()
    with page.expect_response("**/answer") as answered:
        page.get_by_role("button", name="确定").tap()
    verdict = answered.value.json()
    assert not verdict["right"] and [plan["role"] for plan in verdict["plans"]] == ["played"]
    expect_plans(page, verdict["plans"])
    expect(page.locator(".differs")).to_have_count(0)

    page.get_by_role("button", name="看答案").tap()
    expect(page.locator(".plan")).to_have_count(2)
    yours, coachs = map(drawn_groups, page.locator(".plan").all())
    assert yours[0][2] and coachs[0][2]
    assert [g for g in yours if not g[2]] == [g for g in coachs if not g[2]]
    check_page(page)
