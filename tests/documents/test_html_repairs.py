from documents.reading import read_policy
from documents.snapshot import Part
from tests.support.policies import policy_html


def test_a_page_may_leave_its_head_and_body_tags_out():
    whole = bare = policy_html()
    for tag in ("<head>", "</head>", "<body>", "</body>"):
        bare = bare.replace(tag, "")
    one, other = (read_policy([Part("https://a.example/", p.encode())]) for p in (whole, bare))
    assert one.document
    assert one == other
