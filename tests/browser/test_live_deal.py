"""One deal for everyone, on a projector and two phones."""

from playwright.sync_api import expect

from tests.replay_web.teach.classes.school import API

PROJECTOR = {"viewport": {"width": 1366, "height": 768}}

#: Plays on from a table's page: passes, and throws the first card or the last, for some discards.
PLAY = """async ([place, discards]) => {
  const path = `%s/tables/${location.pathname.split("/").pop()}`;
  let seen = await (await fetch(path)).json();
  while (!seen.record && discards) {
    const cards = seen.actions.filter((action) => action.type === "discard");
    discards -= Boolean(cards.length);
    const action = cards.at(place) ?? seen.actions.at(-1);
    const body = JSON.stringify({ version: seen.version, action });
    const headers = { "Content-Type": "application/json" };
    seen = await (await fetch(`${path}/actions`, { method: "POST", headers, body })).json();
  }
}""".replace("%s", API)


def come_in(open_page, code, name):
    phone = open_page(f"/live?code={code}", screen="phone")
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Come in").click()
    return phone


def test_the_room_is_taken_to_its_tables_and_back_to_compare(open_page, check_page):
    projector = open_page("/teach/live", **PROJECTOR)
    projector.get_by_role("button", name="Deal fresh cards").click()
    code = projector.locator(".live-code").inner_text()
    mei = come_in(open_page, code, "小梅")
    projector.get_by_role("button", name="Start").click()
    late = come_in(open_page, code, "阿强")
    for phone in (mei, late):
        expect(phone.locator(".held .card").first).to_be_visible()
    mei.evaluate(PLAY, [0, 100])
    late.evaluate(PLAY, [-1, 1])
    screen = projector.locator("#screen")
    expect(screen).to_contain_text("1 of 2 finished")
    expect(screen.locator(".card")).to_have_count(0)
    expect(screen).not_to_contain_text("小梅")
    screen.get_by_role("button", name="Show names").click()
    expect(screen.locator(".live-players .good")).to_contain_text("小梅")

    mei.get_by_role("link", name="Review the game").click()
    expect(mei.locator(".viewer-board .card").first).to_be_visible()
    late.get_by_role("link", name="Step away from the table").first.click()
    late.get_by_role("button", name="To my table").click()
    expect(late.locator(".held .card").first).to_be_visible()

    projector.get_by_role("button", name="Compare the games").click()
    expect(screen.locator(".compared-results li")).to_have_count(2)
    expect(late.get_by_text("Your game: Still playing")).to_be_visible()
    projector.get_by_role("button", name="Where the room first split").click()
    expect(mei.get_by_text("You chose: Discard")).to_be_visible()
    projector.reload()
    expect(screen.get_by_text("★ The coach's choice")).to_have_count(1)
    for part in (".near .hand", ".compared-choices"):
        expect(screen.locator(part)).to_be_in_viewport(ratio=0.99)
    # The deal is a fresh one, and need not have a good discard among its marks.
    mark = screen.locator(".mark").first
    mark.evaluate("(mark) => (mark.className = 'mark good')")
    expect(mark.locator("i")).to_have_css("background-color", "rgb(53, 196, 111)")
    check_page(projector)
    check_page(mei)

    projector.get_by_role("button", name="End the live class").click()
    projector.get_by_role("dialog").get_by_role("button", name="End the live class").press("Enter")
    expect(screen.get_by_role("link", name="Everyone's answers")).to_be_visible()
    expect(mei.get_by_role("link", name="Back to learning")).to_be_visible()
