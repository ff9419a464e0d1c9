"""Codes that people read out: new ones of digits, older ones, collisions and guessing."""

import pytest
from sqlalchemy import update

from replay_web.games.table.models import Table
from replay_web.platform import codes
from replay_web.platform.storage.database import db
from schemas import limits

TABLES = "/api/v1/tables"
FRIENDS = {"seats": ["human"] * 3}


@pytest.mark.parametrize(
    ("typed", "stored", "shown"),
    [
        ("０１２-345 6789", "0123456789", "012 345 6789"),
        ("ol2 345 6789 I234", "01234567891234", "012 345 6789 1234"),
        ("ab1l-io23", "ABIIIO23", "ABII IO23"),
        ("2345 1672", "2345I672", "2345 I672"),
        ("2345 1672 2221", "2345I672222I", "2345 I672 222I"),
    ],
)
def test_a_code_is_tidied_and_grouped(typed, stored, shown):
    assert (codes.tidy_code(typed), codes.spaced(stored)) == (stored, shown)


def test_a_code_in_use_is_not_given_again(client, monkeypatch):
    drawn = iter([7, 7, 11])
    monkeypatch.setattr(codes.secrets, "randbelow", lambda _: next(drawn))
    given = [client.post(TABLES, json=FRIENDS).json["code"] for _ in range(2)]
    assert given == ["0000000007", "0000000011"]


def test_an_older_code_still_finds_its_table(app, client, new_client):
    client.post(TABLES, json=FRIENDS)
    with app.app_context():
        db().execute(update(Table).values(code="ABCI2345"))
        db().commit()
    assert new_client().get("/play/join?code=abc1+2345").status_code == 200


@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::{n}", "::ffff:192.0.2.1"])
def test_an_address_that_guesses_is_refused_even_the_right_code(client, new_client, address):
    code = client.post(TABLES, json=FRIENDS).json["code"]

    def status(typed, address):
        at = {"REMOTE_ADDR": address}
        return new_client().get(f"/play/join?code={typed}", environ_base=at).status_code

    tries = range(limits.WRONG_CODES_PER_MINUTE)
    assert {status(n, address.format(n=n)) for n in tries} == {404}
    assert status(code, address.format(n=999)) == 429
    assert status(code, "::ffff:192.0.2.2") == 200


def test_one_visitor_cannot_shut_out_the_room(client, new_client):
    code = client.post(TABLES, json=FRIENDS).json["code"]
    tries = [client.get("/play/join?code=1") for _ in range(limits.WRONG_CODES_PER_MINUTE)]
    assert tries[-1].status_code == 429
    assert new_client().get(f"/play/join?code={code}").status_code == 200
