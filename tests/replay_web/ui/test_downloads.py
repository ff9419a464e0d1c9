from urllib.parse import unquote

import pytest


@pytest.mark.parametrize("path", ["/api/v1/account/export", "/teach/print/scoring-sheet.pdf"])
def test_a_file_answers_its_ticket(client, path):
    assert "attachment" in client.get(f"{path}?ticket=12").headers["Content-Disposition"]
    assert client.get_cookie("ticket12").value == "ok"


def test_a_refusal_is_the_tickets_answer(client):
    refused = client.get("/api/v1/decks/none?lang=zh&ticket=12")
    assert unquote(client.get_cookie("ticket12").value) == refused.json["error"]["message"]


@pytest.mark.parametrize(
    ("ticket", "site"), [("a;b", "same-origin"), ("1" * 21, "same-origin"), ("1", "cross-site")]
)
def test_other_tickets_set_nothing(client, ticket, site):
    answer = client.get(
        "/healthz", query_string={"ticket": ticket}, headers={"Sec-Fetch-Site": site}
    )
    assert answer.status_code == 200
    assert "ticket" not in str(answer.headers)
