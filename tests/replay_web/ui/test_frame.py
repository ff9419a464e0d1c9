"""Headers, cookies, languages and what is done to users' text."""

import csv
import io
from dataclasses import replace

import pytest

from replay_web.app import create_app
from replay_web.platform.http.responses import download, spreadsheet
from replay_web.platform.settings import Settings
from replay_web.ui.markdown import markdown

RENAME = {"path": "/api/v1/account", "method": "PATCH"}


def test_the_content_security_policy_allows_nothing_inline_or_foreign(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    sources = {word for rule in policy.split(";") for word in rule.split()[1:]}
    assert sources == {"'none'", "'self'", "data:", "blob:"}


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"json": {"name": "a"}}, 200),
        ({"json": {"name": "a"}, "headers": {"Origin": "http://localhost"}}, 200),
        ({"json": {"name": "a"}, "headers": {"Origin": "http://elsewhere.example"}}, 403),
        ({"json": {"name": "a"}, "headers": {"Origin": "null"}}, 403),
        ({"data": '{"name": "a"}', "content_type": "text/plain"}, 400),
        ({"data": "{", "content_type": "application/json"}, 400),
        ({"json": {"name": "a" * 2**20}}, 413),
    ],
)
def test_who_may_send_what(client, request_, status):
    response = client.open(**RENAME, **request_)
    assert response.status_code == status
    assert status == 200 or set(response.json["error"]) == {"code", "message"}


@pytest.mark.parametrize("proxies", [0, 1])
def test_forwarded_headers_count_only_behind_a_proxy(tmp_path, proxies):
    app = create_app(Settings(tmp_path, proxies=proxies))
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "club.example"}
    page = app.test_client().get("/", headers=forwarded)
    sent = app.test_client().open(
        **RENAME, json={"name": "a"}, headers=forwarded | {"Origin": "https://club.example"}
    )
    app.extensions["database"].dispose()
    cookie = page.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert ("Secure" in cookie) == ('data-origin="https://club.example"' in page.text) == proxies
    assert sent.status_code == (200 if proxies else 403)


def test_the_secret_is_made_once_and_kept_private(app, tmp_path):
    again, other = (create_app(Settings(tmp_path / name)) for name in ("data", "other"))
    for each in (again, other):
        each.extensions["database"].dispose()
    assert app.secret_key == again.secret_key != other.secret_key
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "data").glob("**/*")} == {0}


def test_links_for_phones_have_the_networks_address(app, client):
    settings = app.config["SETTINGS"]
    app.config["SETTINGS"] = replace(settings, network_origin="http://laptop.example:8000")
    assert 'data-origin="http://laptop.example:8000"' in client.get("/").text
    assert 'data-origin="http://club.example"' in client.get("/", "http://club.example").text


def test_the_language_follows_the_browser_until_one_is_chosen(client):
    chinese = {"Accept-Language": "zh-TW,en;q=0.5"}
    client.environ_base.pop("HTTP_ACCEPT_LANGUAGE")
    assert 'lang="zh-CN" data' in client.get("/", headers=chinese).text
    client.get("/?lang=en")
    assert 'lang="en" data' in client.get("/", headers=chinese).text


@pytest.mark.parametrize(
    "text",
    ["<script>x</script>", "<b onclick=x>", "[a](javascript:x)", "![a](/b.png)", "[[<img src=x>]]"],
)
def test_markdown_lets_no_markup_through(text):
    html = markdown(text)
    assert not any(part in html for part in ("<script", "<b ", "<img", 'href="javascript'))


def test_markdown_draws_cards_and_bolds_chinese():
    html = markdown("**“上”**是 [[上大人]]，`[[上]]`")
    assert "<strong>“上”</strong>" in html
    assert html.count('class="card"') == 3


def test_a_spreadsheet_has_no_formulas(app):
    with app.test_request_context():
        data = spreadsheet([["=1+1", " @a", "张三", -2]], "a.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows == [["'=1+1", "' @a", "张三", "-2"]]


def test_a_files_name_cannot_break_its_header():
    header = download("", '../牌"\r\n.json', "application/json").headers["Content-Disposition"]
    assert header == "attachment; filename=\"huapai.json\"; filename*=UTF-8''_%E7%89%8C___.json"
