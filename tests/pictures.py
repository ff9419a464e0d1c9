"""Reading what a picture or a link's preview says."""

import html
import io
import json
import re

from itsdangerous import URLSafeSerializer
from PIL import Image


def content(url):
    """What the picture at this address holds, as JSON."""
    _, (_, data) = URLSafeSerializer("unknown").loads_unsafe(url.split("/")[-2])
    return data


def picture(answer):
    assert answer.status_code == 200, answer.json
    return content(answer.json["url"])


def words(data):
    return json.dumps(data, ensure_ascii=False)


def cards(blocks):
    piles = (pile for block in blocks for pile in block.get("piles", block.get("lots", [])))
    return sorted(card for pile in piles for card in pile["cards"])


def image(client, url):
    answer = client.get(url)
    assert (answer.status_code, answer.mimetype) == (200, "image/png")
    return Image.open(io.BytesIO(answer.data))


def preview(client, path):
    """A page's `page_title`, and its Open Graph tags by their names without "og:"."""
    page = client.get(path).text
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page)
    title = re.search("<title>(.*) · .*</title>", page, re.DOTALL)[1]
    return {name: html.unescape(text) for name, text in [*tags, ("page_title", title)]}
