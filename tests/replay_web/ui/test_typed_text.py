"""What a teacher types is what a pupil reads, on a page and on paper."""

import io
from html import unescape

import pytest
from pypdf import PdfReader

from replay_web.ui.markdown import markdown
from schemas import limits
from tests.games import add, game
from tutorials.paper.document import PdfContext
from tutorials.paper.markdown import markdown_blocks

PLAIN = [
    "5*2=10，3*2=6",
    "(5+2)*2=14，(3+1)*2=8",
    "五坎*2，三坎*2",
    "得分=底分*倍数*人数",
    "a*b*c and 2**3, 2**4",
    "138****1234，139****5678",
    "第一行\n第二行",
    "填空：___，___。",
    "__胡加__。",
    "好 ^_^ 再来 ^_^ (*^o^*) \\(^o^)/",
    "好的~~谢谢~~ 3~5 和 7~9",
    "~~~\n下一题",
    "#1 先看 a<b & c>d",
    ">17 胡才能和",
    "5\n+ 2\n- 3\n= 4",
    "小结\n===",
    "1) 先对\n2) 再打孔",
    "C:\\games\\\n下一行",
    "[注]: 五是主精",
    "[五](主精)",
]


def on_paper(pdf):
    return [
        line
        for page in PdfReader(io.BytesIO(pdf)).pages
        for line in page.extract_text().split("\n")
    ]


@pytest.mark.parametrize("text", PLAIN)
def test_plain_text_stays_as_typed(text):
    assert unescape(markdown(text)) == "<p>" + text.replace("\n", "<br>\n") + "</p>\n"
    pdf, lines = PdfContext("zh"), text.split("\n")
    assert on_paper(pdf.build("", markdown_blocks(pdf, text)))[1 : len(lines) + 1] == lines


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**重点。**后面", "<strong>重点。</strong>后面"),
        ("前面**“上”**，至少**17**胡", "<strong>“上”</strong>，至少<strong>17</strong>胡"),
        ("**5*2=10**，这是*重点*内容", "<strong>5*2=10</strong>，这是<em>重点</em>内容"),
        (
            "*17 胡* _or_ __more__ ~~五~~",
            "<em>17 胡</em> <em>or</em> <strong>more</strong> <s>五</s>",
        ),
        ("Li\\_\\(2\\)\\/\\*", "Li_(2)/*"),
        ("[规则](/rules)", '<a href="/rules"'),
        ("小结\n---", "<p>小结</p>\n<hr>"),
        ("    **缩进**的一段", "<p><strong>缩进</strong>的一段</p>"),
        ("要点\n- 17 胡\n> 引用", "<li>17 胡</li>\n</ul>\n<blockquote>"),
    ],
)
def test_markdown_that_is_meant_still_works(text, html):
    assert html in markdown(text)


def test_a_note_reads_the_same_in_the_viewer_and_the_handout(client):
    text = "5*2=10，3*2=6\n先算坎\n再算句\n\n37. 打孔\n39. 打己\n40. 和"
    game_id = add(client, game(notes=[{"event": 1, "text": text}]))
    assert "5*2=10" in client.get(f"/records/{game_id}").text
    assert '<ol start="37">\n<li>打孔</li>\n<li value="39">打己</li>\n<li>和</li>' in markdown(text)
    printed = on_paper(client.get(f"/teach/print/records/{game_id}/handout.pdf").data)
    assert "\n".join(filter(None, text.split("\n"))) in "\n".join(printed)


def test_lines_are_kept_past_the_limit_on_markdown(app):
    with app.test_request_context():
        markdown("x" * limits.MARKDOWN_CHARACTERS)
        assert markdown("一<\n二") == "<p>一&lt;<br>二</p>"
