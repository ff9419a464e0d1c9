"""One person with several tabs and devices, who signs up, in and out."""

import re
from functools import partial
from itertools import count
from threading import Event

import pytest

from tests.devices import at_once, cookie_of, with_cookie
from tests.games import game

pytestmark = pytest.mark.both_databases

API = "/api/v1"
ANN = {"name": "安", "password": "上大人可知礼孔乙己"}
PAD = {"players": ["东", "南", "西"]}


def open_page(client):
    """The header that scripts send from a page that is opened now."""
    return {"X-Huapai-Visitor": re.search(r'data-visitor="(.+?)"', client.get("/account").text)[1]}


def signed_in(new_client):
    client = new_client()
    assert client.post(f"{API}/account/session", json=ANN).status_code == 200
    return client


@pytest.fixture
def ann(new_client):
    client = new_client()
    client.pad = f"{API}/pads/" + client.post(f"{API}/pads", json=PAD).json["id"]
    assert client.post(f"{API}/account", json=ANN).status_code == 201
    return client


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/", {"Origin": "http://elsewhere.example"}),
        ("POST", "/nowhere", {"Origin": "null"}),
        ("POST", "/", {}),
        ("POST", f"{API}/pads", {"Origin": "http://elsewhere.example"}),
        ("GET", "/", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "iframe"}),
    ],
)
def test_another_site_cannot_replace_a_guests_cookie(client, method, path, headers):
    # The browser sends no SameSite cookie with such a request, but would keep one that came back.
    answer = client.open(path, method=method, headers=headers, data={"a": "b"})
    assert "Set-Cookie" not in answer.headers


def test_a_newcomer_who_follows_a_link_gets_a_cookie(client):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert "Set-Cookie" in client.get("/rules", headers=link).headers


def test_games_saved_while_signing_in_are_kept_or_refused(ann, new_client):
    guest, done, acknowledged = new_client(), Event(), []
    guest.get("/")
    tabs = [with_cookie(new_client, cookie_of(guest)) for _ in range(3)]

    numbers, saving = count(), Event()

    def save(tab):
        while True:
            last_one = done.is_set()
            answer = tab.post(f"{API}/records", json=game(title=str(next(numbers))))
            assert answer.status_code in (201, 401) and "Set-Cookie" not in answer.headers
            if answer.status_code == 201:
                acknowledged.append(answer.json["id"])
                saving.set()
            if last_one:
                return answer.status_code

    def sign_in():
        try:
            saving.wait(timeout=60)
            return guest.post(f"{API}/account/session", json=ANN).status_code
        finally:
            done.set()

    assert at_once(sign_in, *(partial(save, tab) for tab in tabs)) == [200, 401, 401, 401]
    assert {ann.get(f"{API}/records/{each}").status_code for each in acknowledged} == {200}


def test_a_guests_open_page_goes_on_working_after_they_sign_in(ann, client):
    page = open_page(client)
    client.post(f"{API}/account/session", json=ANN)
    made = client.post(f"{API}/pads", json=PAD, headers=page)
    assert ann.get(f"{API}/pads/{made.json['id']}").status_code == 200


def test_signing_up_twice_at_once_gives_two_cookies_that_work(client, new_client):
    pad = f"{API}/pads/" + client.post(f"{API}/pads", json=PAD).json["id"]
    *tabs, late = (with_cookie(new_client, cookie_of(client)) for _ in range(3))
    answers = at_once(*(partial(tab.post, f"{API}/account", json=ANN) for tab in tabs))
    # And once more after a reply that was lost.
    answers.append(late.post(f"{API}/account", json=ANN))
    assert [answer.status_code for answer in answers] == [201] * 3
    assert [tab.get(pad).status_code for tab in (*tabs, late)] == [200] * 3
    assert client.post(f"{API}/account", json=ANN | {"password": "not hers"}).status_code == 409


@pytest.mark.parametrize("reloaded_another_tab", [False, True])
def test_a_page_that_was_signed_out_says_so(ann, new_client, reloaded_another_tab):
    laptop = signed_in(new_client)
    page = open_page(laptop)
    ann.put(f"{API}/account/password", json=ANN | {"new_password": "another one"})
    if reloaded_another_tab:
        assert "You were signed out" in laptop.get("/learn").text
        assert "You were signed out" not in laptop.get("/learn").text
    answers = [
        laptop.delete(f"{API}/account", json=ANN, headers=page),
        laptop.patch(f"{API}/account", json={"name": "新"}, headers=page),
        laptop.put(f"{API}/account/password", json=ANN | {"new_password": "x" * 8}, headers=page),
        laptop.get(f"{API}/account", headers=page),
        laptop.get(f"{API}/account/export", headers=page),
        laptop.post(f"{API}/pads", json=PAD, headers=page),
    ]
    assert {(a.status_code, a.json["error"]["code"]) for a in answers} == {(401, "signed_out")}
    assert ann.get(f"{API}/account").json == {"name": "安", "login": "安"}
    again = laptop.post(f"{API}/account/session", json=ANN | {"password": "another one"})
    assert (again.status_code, laptop.get(ann.pad).status_code) == (200, 200)


def test_signing_out_ends_copies_of_that_cookie_and_no_other_device(ann, new_client):
    laptop = signed_in(new_client)
    copy = with_cookie(new_client, cookie_of(laptop))
    assert copy.get(ann.pad).status_code == 200
    laptop.delete(f"{API}/account/session")
    assert [each.get(ann.pad).status_code for each in (copy, laptop, ann)] == [404, 404, 200]
    assert copy.delete(ann.pad).status_code == 401
    assert copy.delete(f"{API}/account/session").status_code == 204
    assert copy.post(f"{API}/pads", json=PAD).status_code == 201


def test_a_cookie_of_the_first_release_works_until_it_signs_out(ann, new_client):
    with ann.session_transaction() as cookie:
        del cookie["device"]
    copy = with_cookie(new_client, cookie_of(ann))
    assert copy.get(ann.pad).status_code == 200
    ann.delete(f"{API}/account/session")
    assert copy.get(ann.pad).status_code == 404
    assert signed_in(new_client).get(ann.pad).status_code == 200
