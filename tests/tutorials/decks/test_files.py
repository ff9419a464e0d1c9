import base64
import io
import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from schemas.errors import HuapaiError
from tests.photographs import saved, unlikeness
from tutorials.decks.files import read_deck, write_deck
from tutorials.decks.pictures import face_webp
from tutorials.faces import draw_card

TEXT = write_deck("老街 <牌>", {"花五": face_webp(draw_card("花五", 160), 160)})
DECK = json.loads(TEXT)


def url_of(data):
    return f"data:image/png;base64,{base64.b64encode(data).decode()}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_deck_comes_back_however_it_was_saved(encoding):
    name, faces = read_deck(TEXT.replace("\n", "\r\n").encode(encoding))
    assert (name, list(faces)) == ("老街 <牌>", ["花五"])
    assert unlikeness(Image.open(io.BytesIO(faces["花五"])), "花五") < 6


def test_the_printed_schema_accepts_a_written_deck(huapai):
    validator = jsonschema.Draft202012Validator(json.loads(huapai("schema", "deck").stdout))
    assert "花五" in TEXT
    assert validator.is_valid(DECK)
    assert not validator.is_valid(DECK | {"faces": {"花二": DECK["faces"]["花五"]}})


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": "huapai-record"}, "not a deck file"),
        ({"version": 2}, "Upgrade huapai"),
        ({"name": " "}, "The name .* cannot be empty"),
        ({"faces": {"花二": url_of(b"x")}}, "“花二” is not one of the 28 cards"),
        ({"faces": {"上": "photos/1.png"}}, "“faces.上” in the file"),
        ({"faces": {"上": url_of(b"GIF89a")}}, "card 上: This is not a JPEG"),
        ({"faces": {"上": "data:image/png;base64,AAAAA"}}, "card 上: .* cut short"),
        ({"faces": {"上": url_of(saved(Image.new("L", (90, 90))))}}, "not an upright card"),
        ({"faces": {"上": url_of(saved(Image.new("1", (2000, 7800)), "PNG"))}}, "8,000,000 pixels"),
    ],
)
def test_faults_are_named_with_their_place(change, complaint):
    with pytest.raises(HuapaiError, match=complaint):
        read_deck(json.dumps(DECK | change))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.binary().map(url_of),
    lambda inner: st.lists(inner) | st.dictionaries(st.just("上") | st.text(), inner),
    max_leaves=5,
)


@given(
    st.binary()
    | st.dictionaries(st.sampled_from(list(DECK)), JSON, min_size=1).map(
        lambda change: json.dumps(DECK | change)
    )
)
def test_any_file_gives_a_deck_or_a_named_error(data):
    try:
        assert read_deck(data)[0]
    except HuapaiError as error:
        assert error.message.render("zh") != str(error)
