import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.volatile import without_volatile_parts
from documents.html import page_digest
from documents.snapshot import Part


def is_same(template, old, new):
    pages = (template.replace("@", each).encode() for each in (old, new))
    return len(set(map(without_volatile_parts, pages))) == 1


@pytest.mark.parametrize(
    "place",
    [
        '<meta name="csrf-token" content="@">',
        '<INPUT type="hidden" name="__VIEWSTATE" value="@" />',
        '<link rel="stylesheet" href="/style.css?ver=@">',
        '<script nonce="@">if (a < b) show("<p>@</p>")</script>',
        '<style nonce="@">p > a { color: red }</style>',
        "<!-- cached at @ -->",
    ],
)
def test_tokens_are_passed_over(place):
    assert is_same(f"<p>نص</p>{place}<p>نص</p>", "1", "22")


@pytest.mark.parametrize(
    "page",
    [
        "<script></script><p>@</p><script></script>",
        "<!-- <script> --><p>@</p><script></script>",
        '<div title="<script>">@</div><script></script>',
        "<script></script ><p>@</p></script>",
        "<!-- a --><p>@</p><!-- b -->",
        "<!-->@<!-- -->",
        "<metadata>@</metadata>",
        "<script-box>@</script>",
        '<a href="/privacy?page=@">التالي</a>',
        '<iframe src="/@"></iframe>',
    ],
)
def test_text_and_links_are_never_passed_over(page):
    assert not is_same(page, "1", "2")


PIECES = st.sampled_from(
    [
        *("<script>", "</script>", "<style>", "</style>", "<!--", "-->", "<meta ", ">"),
        *("<p>", "</p>", "<noscript>", "</noscript>", "<script>a<b</script>", "<!-- a -->"),
    ]
)


@settings(max_examples=400)
@given(st.lists(PIECES, max_size=5), st.lists(PIECES, max_size=5))
def test_what_is_passed_over_is_no_part_of_the_text(before, after):
    page = "".join(["<html><body>", *before, "@", *after])
    texts = {page_digest(Part("", page.replace("@", word).encode())) for word in ("نعم", "لا")}
    assert len(texts) == 1 or not is_same(page, "نعم", "لا")
