import json
import re

import pytest
from playwright.sync_api import expect

from recorder.bots.self_play import play_game
from recorder.game.records import write_record
from schemas.events import Action
from schemas.rules import choose_rules
from tests.browser.plans import expect_plans
from tests.replay_web.games.table.players import deal_with
from tests.reviewing import careless_game


@pytest.fixture
def open_game(open_page):
    """Uploads the careless game as a new visitor, and gives the page and the game's path."""

    def open_(screen, lang):
        page = open_page("/", screen, lang)
        page.set_default_timeout(180_000)
        headers = {"Content-Type": "application/json"}
        stored = page.request.post(
            "/api/v1/records", data=write_record(careless_game()), headers=headers
        )
        return page, f"/records/{stored.json()['id']}"

    return open_


def review_of(page, path, lang):
    page.locator(".scoreline").wait_for()
    return page.request.get(f"/api/v1{path}/review", params={"lang": lang}).json()["review"]


def test_a_review_is_asked_for_and_read_on_a_desktop(open_game, check_page):
    page, path = open_game("desktop", "en")
    page.goto(f"{path}?seat=0")
    page.get_by_role("tab", name="Coach").click()
    expect(page.get_by_text("Which decision cost the game?")).to_be_visible()
    assert page.request.get(f"/api/v1{path}/review").json()["stage"] == "none"
    page.get_by_role("button", name="Review the game").click()
    review = review_of(page, path, "en")
    seat = review["seats"][0]
    expect(page.locator(".scoreline b").first).to_have_text(f"{int(seat['accuracy'] + 0.5)}%")
    expect(page.locator(".standings").get_by_text("Hidden hand")).to_have_count(2)

    mistakes = [each for each in seat["decisions"] if each["kind"]]
    page.locator("[data-move=first]").click()
    for mistake in mistakes[:2]:
        page.get_by_role("button", name="Next mistake").click()
        expect(page.locator(".review-now .notice p")).to_have_text(mistake["reason"])
    discard = next(each for each in mistakes if len(each["candidates"]) > 6)
    page.locator(".jumps button", has=page.locator(f".at:text-is('{discard['event']}')")).click()
    expect(page.locator(".mark i, .candidates, .plot:visible")).to_have_count(0)
    page.get_by_text("The coach's figures").click()
    expect(page.get_by_text("The bar on each card shows")).to_be_visible()
    expect(page.locator(".near .hand .card:not(:has(.mark i))")).to_have_count(0)
    page.get_by_role("button", name="Show all").click()
    rows = page.locator(".candidates th > button:visible")
    expect(rows).to_have_count(len(discard["candidates"]))
    rows.first.click()
    expect(page.locator(".detail .notice")).to_contain_text("Best move")
    check_page(page)

    turn = review["turning_points"][-1]["event"]
    page.get_by_role("button", name="All hands").click()
    page.locator(".plot .pin").last.click()
    expect(page.locator(".step-count b")).to_have_text(str(turn))
    expect(page.locator(".standings .badge")).to_have_count(3)
    page.get_by_role("tab", name="Events").click()
    expect(page.locator(".mark")).to_have_count(0)

    page.get_by_role("tab", name="Coach").click()
    with page.expect_response("**/seat"):
        page.get_by_label("I played this seat").check()
    page.get_by_role("link", name="My trends").click()
    expect(page.locator(".trend-tiles b").last).to_have_text(re.compile(r"\d+%"))
    check_page(page)
    page.get_by_role("link", name="See the worst case").first.click()
    expect(page.locator(".review-now .plan")).to_have_count(2)


def test_a_pass_is_named_for_its_card_and_a_claim_marks_only_cards_in_hand(open_page):
    groups = "上 大 人 可 知 礼 化 三 千 八 九 子 孔 乙 己 六 六 六 二 四"
    page = open_page("/")
    page.set_default_timeout(180_000)
    opening = [{"type": "pass", "seat": seat} for seat in (2, 1, 0)]
    opening.append({"type": "discard", "seat": 0, "card": "五"})

    def review(rest, move):
        deal = deal_with("五", f"{groups} {rest}", seed=3)
        record = careless_game().model_copy(update={"events": (deal,)})
        data = json.loads(write_record(record))
        data["events"] += [*opening, {"seat": 1, **move}]
        stored = page.request.post("/api/v1/records", data=data).json()
        page.goto(f"/records/{stored['id']}?seat=1&step=4&review=1")
        page.locator(".verdict").wait_for()

    review("五 花五 花五 土 土", {"type": "pass"})
    expect(page.locator(".moments b")).to_have_text(["Pass on 五"])
    review("五 五 花五 土 土", {"type": "dui", "cards": ["五", "五", "花五"]})
    expect(page.locator(".near .hand .tag", has_text="You")).to_have_count(2)


def test_a_phone_opens_on_the_decisive_moments_and_its_link_keeps_the_verdict(
    open_game, open_page, check_page
):
    page, path = open_game("phone", "zh")
    page.goto(f"{path}?seat=0")
    page.locator("#open-review").tap()
    seat = review_of(page, path, "zh")["seats"][0]
    page.set_default_timeout(30_000)
    moments = [each for each in seat["decisions"] if each["event"] in seat["moments"]]
    assert len(moments) == 3 and seat["mistakes"][0] in seat["moments"]
    expect(page.locator(".step-count b")).to_have_text(str(moments[0]["event"] - 1))
    for n, moment in enumerate(moments):
        page.locator(".moments button").nth(n).tap()
        expect(page.locator(".verdict p")).to_have_text(moment["reason"])
        expect(page.locator(".plan").last).to_be_in_viewport(ratio=1)
        expect_plans(page, moment["plans"])
        for word, rank in (("你", moment["played"]), ("教练", 0)):
            action = moment["candidates"][rank]["action"]
            named = page.locator(".near .hand .card", has=page.get_by_text(word, exact=True))
            if "card" in action:
                expect(named).to_have_attribute("data-face", action["card"])
                expect(named).to_be_in_viewport()
    expect(page.locator(".mark:not(.tag)")).to_have_count(0)
    assert not re.search(r"期望|\d\.\d\d", page.locator(".viewer").inner_text())
    check_page(page)
    with page.expect_download() as printed:
        page.get_by_role("link", name="打印关键几手").tap()
    assert "review=0" in printed.value.url and printed.value.suggested_filename.endswith(".pdf")

    expect(page).to_have_url(re.compile(f"step={moments[-1]['event'] - 1}&review=0"))
    page.reload()
    expect(page.locator(".verdict p")).to_have_text(moments[-1]["reason"])
    page.locator("#share").tap()
    page.locator("dialog[open] .primary").tap()
    friend = open_page(page.locator("dialog[open] input").input_value(), "phone", "zh")
    expect(friend.locator(".verdict p")).to_have_text(moments[-1]["reason"])
    expect_plans(friend, moments[-1]["plans"])
    expect(friend.locator(".standings").get_by_text("手牌未公开")).to_have_count(2)

    others = review_of(friend, path, "zh")["seats"][1]["decisions"]
    good = next(d for d in others if d["grade"] == "best" and len(d["candidates"]) > 6)
    friend.goto(f"{path}?review=1&step={good['event'] - 1}")
    # These plans are fetched, and come after the page has scrolled to the verdict.
    expect(friend.locator(".plan[data-role=coach]")).to_be_visible()
    foot = friend.locator(".plan-groups").last.bounding_box()
    assert foot["y"] + foot["height"] <= friend.locator(".transport").bounding_box()["y"]
    friend.get_by_role("tab", name="牌局经过").tap()
    expect(friend).not_to_have_url(re.compile("review="))


def test_a_phone_sees_the_wait_for_a_review_and_it_outlasts_a_lost_connection(
    open_game, jobs_paused
):
    page, path = open_game("phone", "en")
    with jobs_paused:
        page.goto(f"{path}?review=0")
        expect(page.get_by_text("Waiting for the coach")).to_be_in_viewport()
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/review")):
            page.context.set_offline(True)
        page.context.set_offline(False)
    page.locator(".scoreline").wait_for()
    page.errors[:] = [error for error in page.errors if "net::ERR" not in error]


def test_mistakes_are_tried_again_on_a_phone(open_game, check_page, jobs_paused):
    page, path = open_game("phone", "zh")
    with jobs_paused, page.expect_response(lambda answer: answer.url.endswith("/review")):
        page.goto(f"{path}?review=0")
        expect(page.get_by_text("正在等教练")).to_be_visible()
    mistakes = [
        each for each in review_of(page, path, "zh")["seats"][0]["decisions"] if each["kind"]
    ]
    page.get_by_role("button", name="重打失误").tap()
    now = page.locator(".review-now")

    def play(candidate):
        if face := candidate["action"].get("card"):
            page.locator(f".near .hand button[data-face='{face}']").last.tap()
        else:
            now.get_by_role("button", name=candidate["name"], exact=True).tap()

    for n, mistake in enumerate(mistakes, 1):
        if n == 2:  # A reload or a change of language asks the same question, and keeps the count.
            expect(page).to_have_url(re.compile(f"step={mistake['event'] - 1}(&|$)"))
            page.reload()
            expect(now).to_contain_text("第 2 处失误")
            page.get_by_role("link", name="English").tap()
            expect(now).to_contain_text("Mistake 2 of")
            page.get_by_role("link", name="中文").tap()
        expect(now).to_contain_text(f"第 {n} 处失误")
        expect(page.locator(".mark, .plan, .moments:visible, .figures:visible")).to_have_count(0)
        play(mistake["candidates"][mistake["played"]])
        expect(now).to_contain_text("换一手试试")
        expect(now.locator(".plan")).to_have_attribute("data-role", "played")
        expect(now.locator(".differs")).to_have_count(0)
        if n == 1:
            check_page(page)
        play([each for each in mistake["candidates"] if each["grade"] in ("best", "good")][-1])
        expect(now.locator(".notice.good")).to_be_visible()
        now.locator(".primary:visible").tap()
    expect(now).to_contain_text(f"你找到了 {len(mistakes)} 处")
    page.get_by_role("button", name="回到复盘").tap()
    expect(page.locator(".moments")).to_be_visible()

    page.get_by_role("button", name="重打失误").tap()
    page.locator("[data-move=last]").tap()
    expect(page.locator(".moments")).to_be_visible()
    expect(page.locator(".near .hand button")).to_have_count(0)
    page.reload()
    expect(page.locator(".moments")).to_be_visible()


def test_two_seats_with_large_net_points_fit_a_phone(open_page, check_page):
    record = play_game(["random", "greedy"], 1, choose_rules({"preset": "five_jing", "seats": 2}))
    record = record.model_copy(update={"match": {"paying": {"losers_pay": True}}})
    page = open_page("/", "phone", "zh")
    page.set_default_timeout(180_000)
    headers = {"Content-Type": "application/json"}
    stored = page.request.post("/api/v1/records", data=write_record(record), headers=headers)
    path = f"/records/{stored.json()['id']}"
    page.goto(f"{path}?review=0")
    review = review_of(page, path, "zh")
    expect(page.locator(".review-note").first).to_contain_text("输家要付分")
    page.get_by_text("看教练算的细账").tap()
    expect(page.locator(".legend li")).to_have_count(2)
    expect(page.locator(".plot .zero")).to_be_attached()
    for line in page.locator(".plot polyline").all():
        heights = [float(point.split(",")[1]) for point in line.get_attribute("points").split()]
        assert 0 <= min(heights) < max(heights) <= 1
    worst = review["seats"][0]["mistakes"][0]
    page.locator(".jumps button", has=page.locator(f".at:text-is('{worst}')")).tap()
    expect(page.locator(".candidates .played .share")).to_have_text(re.compile(r"^−?[\d.]{3,4}$"))
    check_page(page)


def test_the_review_of_a_game_left_to_a_bot_says_why_nothing_is_graded(open_page):
    record, page = careless_game(), open_page("/", "phone", "zh")
    events = [
        each.model_copy(update={"auto": "trustee"}) if isinstance(each, Action) else each
        for each in record.events
    ]
    text = write_record(record.model_copy(update={"events": tuple(events)}))
    stored = page.request.post(
        "/api/v1/records", data=text, headers={"Content-Type": "application/json"}
    )
    page.goto(f"/records/{stored.json()['id']}?review=0")
    expect(page.get_by_text("这局是托管替你打的")).to_be_in_viewport(timeout=180_000)
    expect(page).to_have_title(re.compile("一局花牌：.*阿江（机器人）"))
