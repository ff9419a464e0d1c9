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
