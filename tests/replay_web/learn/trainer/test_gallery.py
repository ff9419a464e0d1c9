"""What the pages about the cards say beside them."""

import pytest


@pytest.mark.parametrize("path", ["/learn/cards", "/learn/cards/三", "/learn/cards/五"])
def test_only_readers_of_english_are_told_that_three_means_three(client, path):
    assert "the number three" in client.get(f"{path}?lang=en").text
    assert "数字三" not in client.get(f"{path}?lang=zh").text


def test_readers_of_chinese_are_told_that_yi_is_the_number_one(client):
    assert "当“一”用" in client.get("/learn/cards?lang=zh").text


@pytest.mark.parametrize("path", ["/learn/cards", "/rules"])
def test_the_cards_are_said_to_be_our_drawings(client, path):
    assert "our own drawings" in client.get(f"{path}?lang=en").text


@pytest.mark.parametrize("path", ["/learn/cards", "/learn/drills"])
def test_a_learner_is_offered_their_own_deck(client, path):
    assert 'href="/learn/decks"' in client.get(path).text


@pytest.mark.parametrize("section", ["learn", "teach"])
def test_a_deck_is_edited_without_leaving_the_section(client, section):
    empty = {"format": "huapai-deck", "version": 1, "name": "Home", "faces": {}}
    deck = client.post("/api/v1/decks", json=empty).json["id"]
    shelf = f"/{section}/decks"
    assert f'href="{shelf}/{deck}"' in client.get(shelf).text
    assert f'href="{shelf}"' in client.get(f"{shelf}/{deck}").text
