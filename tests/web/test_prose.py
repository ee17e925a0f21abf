import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from dantian.pages.prose import prose

TAGS = "p br em strong s a ul ol li blockquote hr pre code"
PIECES = [
    *"*_`[]()<>!#\\\"'&\n -",
    "```",
    "<img src=x>",
    "<script>",
    "](",
    "javascript:",
    "http://a",
]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*So* **be** ~~it~~", "<p><em>So</em> <strong>be</strong> <s>it</s></p>"),
        ("One\nTwo\n\n    Three", "<p>One<br />Two</p><p>Three</p>"),
        ("# Dawn\nIt rains.\n---", "<p><strong>Dawn</strong></p><p>It rains.</p><hr />"),
        ("[Ren]: hi", "<p>[Ren]: hi</p>"),
        ("<b onclick=x>", "<p>&lt;b onclick=x&gt;</p>"),
        ("[a](javascript:x) [b](/api)", "<p>[a](javascript:x) [b](/api)</p>"),
    ],
)
def test_markdown(text, html):
    assert str(prose(text)).replace("\n", "") == html


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_prose_runs_nothing_and_loads_nothing(text):
    for node in LexborHTMLParser(str(prose(f"![a](http://a/b.png) {text}"))).css("body *"):
        assert node.tag in TAGS.split()
        assert node.attributes.keys() <= {"href", "title", "rel", "target", "class", "start"}
        assert node.attributes.get("href", "http://").startswith("http://")
