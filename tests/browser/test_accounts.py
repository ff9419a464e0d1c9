from playwright.sync_api import expect


def test_make_an_account_on_a_phone_sign_in_on_a_desktop_and_delete_it(open_page, check_page):
    phone = open_page("/account", "phone", "zh")
    check_page(phone)
    form = phone.locator("form", has_text="注册账号")
    form.get_by_label("账号名").fill("<b>小花</b>")
    form.get_by_label("新密码").fill("上大人可知礼孔乙己")
    form.get_by_role("button").tap()
    expect(phone.get_by_text("已登录：<b>小花</b>")).to_be_visible()

    desktop = open_page("/account")
    form = desktop.locator("form", has_text="Sign in")
    form.get_by_label("Account name").fill("<b>小花</b>")
    form.get_by_label("Password").fill("上大人可知礼孔乙己")
    desktop.keyboard.press("Enter")
    expect(desktop.get_by_text("You are signed in")).to_be_visible()
    check_page(desktop)
    desktop.get_by_role("button", name="Delete the account").click()
    desktop.get_by_role("dialog").get_by_label("Password").fill("上大人可知礼孔乙己")
    desktop.get_by_role("button", name="Delete everything").click()
    expect(desktop.get_by_text("You are a guest")).to_be_visible()


def test_signing_in_far_down_a_small_screen_shows_who_is_signed_in(open_page, new_client):
    new_client().post("/api/v1/account", json={"name": "小花", "password": "上大人可知礼孔乙己"})
    page = open_page("/account", "phone", large="on", viewport={"width": 320, "height": 568})
    form = page.locator("form", has_text="Sign in")
    form.get_by_label("Account name").fill("小花")
    form.get_by_label("Password").fill("上大人可知礼孔乙己")
    with page.expect_event("load"):
        form.get_by_role("button").tap()
    expect(page.get_by_text("You are signed in")).to_be_in_viewport()


def test_an_open_account_page_says_that_it_was_signed_out(open_page):
    account = {"name": "小花", "password": "上大人可知礼孔乙己"}
    laptop, phone = open_page("/account"), open_page("/account", "phone")
    laptop.request.post("/api/v1/account", data=account)
    laptop.reload()
    phone.request.post("/api/v1/account/session", data=account)
    phone.request.put("/api/v1/account/password", data=account | {"new_password": "another one"})

    said = laptop.locator(".toast", has_text="You were signed out")
    laptop.get_by_role("link", name="Export my data").click()
    expect(said).to_have_count(1)
    laptop.locator("form", has_text="Your name at the table").get_by_role("button").click()
    expect(laptop.locator(".toast", has_text="Your name is saved")).to_have_count(0)
    expect(said).to_have_count(2)
    laptop.errors[:] = [error for error in laptop.errors if "401" not in error]
    laptop.reload()
    expect(laptop.get_by_role("alert")).to_contain_text("You were signed out on this device")

    phone.reload()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export my data").tap()
    assert download.value.suggested_filename == "huapai-my-data.zip"
