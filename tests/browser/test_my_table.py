"""One person says how their table plays, and then counts and keeps score by it."""

import re

from playwright.sync_api import expect

from tests.browser.rules import answer, choose_rules

HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"


def test_a_table_is_described_shared_and_set_aside_for_one_count(open_page, check_page):
    page = open_page("/", "phone")
    page.get_by_role("link", name="How does your table play?").click()
    answer(page, "common", jing="five", points="per_hu", black_dui_bonus=False)
    expect(page.get_by_label("五精 rules")).to_be_checked()
    answer(page, min_hu=23)
    expect(page.locator("[data-count='min_hu=other']")).to_have_text("22 胡: too few")
    answer(page, min_hu=17)
    page.get_by_label("Four, one resting").check()
    check_page(page)
    page.get_by_role("button", name="Save as my table").click()
    expect(page.locator("#in-use")).to_contain_text("五精 rules")
    page.get_by_role("button", name="Share", exact=True).click()
    friend = open_page(page.get_by_label("Link", exact=True).input_value(), "phone", "zh")
    check_page(friend)
    friend.get_by_role("button", name="设为我的牌桌规则").click()
    expect(friend.locator("#in-use")).to_contain_text("四人轮流歇一家")

    page.goto("/calculator")
    page.get_by_label("Or type the hand").fill(HAND)
    expect(page.locator("#peek")).to_contain_text("20 胡")
    peek, field = (each.bounding_box() for each in map(page.locator, ("#peek", ".hand-typed")))
    assert peek["y"] + peek["height"] <= field["y"]
    choose_rules(page, "source", wilds=0)
    expect(page.locator("#answer")).to_contain_text("0 别杠 (wilds)")
    page.get_by_role("button", name="Take out 别杠").click()
    expect(page.locator("#peek")).to_contain_text("Waiting for")
    expect(page).to_have_url(re.compile("preset=source&wilds=0"))
    friend.goto(page.url)
    expect(friend.locator(".rules-text")).to_have_text("传统规则（不用别杠）")
    expect(friend.locator("#peek")).to_contain_text("传统规则（不用别杠）")
    page.goto("/calculator")
    expect(page.locator(".rules-text")).to_have_text("五精 rules")

    page.get_by_role("button", name="Change the rules").click()
    answer(page, "jingzhou")
    check_page(page)
    page.get_by_role("button", name="Save as my table").click()
    expect(page.locator(".rules-fields")).to_contain_text(re.compile(r"My table\s+荆州 rules"))
    page.goto("/calculator/pads")
    expect(page.locator(".rules-text")).to_have_text("荆州 rules")
    expect(page.get_by_label("Four, one resting")).to_be_checked()


def test_four_people_keep_score_and_correct_an_early_game(open_page, check_page):
    page = open_page("/calculator/pads", "phone")
    page.get_by_label("Four, one resting").check()
    for person, name in enumerate(["Ann", "Bo", "Chen", "Di"], 1):
        page.get_by_label(f"Name of player {person}").fill(name)
    choose_rules(page, "common")
    page.get_by_label("The losers pay the winner").check()
    page.get_by_label("Who pays for a win on a discard").select_option("both_shares")
    page.get_by_role("button", name="Start scoring").click()
    totals, form = page.locator("#totals b"), page.locator("#next")

    def choice(within, question, name):
        return within.get_by_role("group", name=question).get_by_label(name, exact=True)

    for rests, winner, hu, thrower, after in [
        ("Chen", "Bo", "22", "Own draw", ["−2", "4", "0", "−2"]),
        ("Di", "Chen", "27", "Ann", ["−8", "4", "6", "−2"]),
    ]:
        expect(page.locator("#totals > div", has_text="Rests next")).to_contain_text(rests)
        expect(choice(form, "Who won?", rests)).to_be_disabled()
        expect(choice(form, "Who threw", rests)).to_be_disabled()
        choice(form, "Who won?", winner).check()
        form.get_by_label("The winner's 胡").fill(hu)
        choice(form, "Who threw", thrower).check()
        form.get_by_label("The winner's 胡").press("Enter")
        expect(totals).to_have_text(after)
    check_page(page)

    page.get_by_role("button", name="Correct game 1").click()
    dialog = page.get_by_role("dialog", name="Correct game 1")
    choice(dialog, "Who won?", "Ann").check()
    dialog.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Game 2: If Ann deals, Chen rests")).to_be_visible()
    assert "422" in page.errors.pop()
    page.get_by_role("button", name="Keep them, and save").press("Enter")
    expect(totals).to_have_text(["−2", "−2", "6", "−2"])
    form.get_by_label("Who dealt?").select_option(label="Di deals, Bo rests")
    expect(choice(form, "Who won?", "Bo")).to_be_disabled()
    choice(form, "Who won?", "Ann").check()
    form.get_by_label("The winner's 胡").fill("17")
    form.get_by_label("The winner's 胡").press("Enter")
    expect(totals).to_have_text(["0", "−2", "5", "−3"])
    choice(form, "Who won?", "Ann").check()
    form.get_by_label("The winner's 胡").fill("17")
    form.get_by_label("The winner's 胡").press("Enter")
    expect(totals).to_have_text(["2", "−3", "5", "−4"])

    # Had Di won the third game, Bo would have rested in the fourth, and Chen would have paid.
    page.get_by_role("button", name="Correct game 3").click()
    dialog = page.get_by_role("dialog", name="Correct game 3")
    choice(dialog, "Who won?", "Di").check()
    dialog.get_by_role("button", name="Save").press("Enter")
    expect(totals).to_have_text(["−1", "−2", "4", "−1"])
    page.get_by_role("button", name="No, keep who rested as it was").press("Enter")
    expect(totals).to_have_text(["−1", "−3", "5", "−1"])


def test_a_teacher_gives_a_class_rules_for_two(open_page, check_page):
    teacher = open_page("/teach/classes", "phone")
    made = teacher.request.post("/api/v1/classes", data={"name": "周五班"}).json()
    teacher.goto(f"/teach/classes/{made['id']}")
    teacher.get_by_role("link", name="Set the rules that the class plays by").click()
    answer(teacher, "five_jing", seats=2)
    check_page(teacher)
    teacher.get_by_role("button", name="Give to the class").click()
    expect(teacher.get_by_text("The class plays by: 五精 rules (two players)")).to_be_visible()
    assert teacher.request.get("/api/v1/my-table").json()["rules"]["jing"] == "five"
    teacher.get_by_role("link", name="Set homework").first.click()
    teacher.get_by_label("A set deal").check()
    expect(teacher.locator(".rules-fields")).to_contain_text("The class's rules")
    expect(teacher.locator("[name=place] option:enabled")).to_have_count(2)


def test_answers_given_before_the_script_has_come_are_kept(open_page):
    page, held = open_page("/", "phone"), []
    page.route("**/rule_questions.js", lambda route: held.append(route))
    page.get_by_role("link", name="How does your table play?").click()
    answer(page, "five_jing", max_dui=2)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("[data-asks=jing] [value=five]")).to_be_checked()
    expect(page.locator("[data-asks=max_dui] [value='2']")).to_be_checked()
    expect(page.locator("#summary")).to_contain_text("五精")


def test_another_way_of_dealing_holds_from_the_next_game_and_a_recount_can_be_undone(open_page):
    page = open_page("/calculator/pads", "phone")
    sheet = {"players": ["Ann", "Bo", "Chen"], "games": [{"winner": 2, "hu": 22}] * 3}
    pad = page.request.post("/api/v1/pads", data=sheet).json()["id"]
    page.goto(f"/calculator/pads/{pad}")

    def dealers():
        now = page.request.get(f"/api/v1/pads/{pad}").json()
        return [line["dealer"] for line in now["lines"]], now["next_dealer"]

    def press(name):
        page.get_by_role("button", name=name, exact=True).press("Enter")

    press("Set-up")
    page.locator("[name=dealing]").select_option("always")
    press("Save")
    expect(page.get_by_text("Since when do you deal this way?")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#setup [aria-busy]")).to_have_count(0)
    assert dealers() == ([0, 2, 2], 2)
    press("Save")
    press("From the next game on")
    expect(page.locator("#setup")).to_be_hidden()
    assert dealers() == ([0, 2, 2], 0)

    press("Set-up")
    page.get_by_label("The losers pay the winner").check()
    press("Save")
    expect(page.locator("#totals b")).to_have_text(["−6", "−6", "12"])
    expect(page.locator("#setup")).to_be_hidden()
    press("Undo")
    expect(page.locator("#totals b")).to_have_text(["0", "0", "6"])
    assert dealers() == ([0, 2, 2], 0)
