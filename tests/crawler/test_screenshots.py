import io
from datetime import UTC, datetime

import pytest
from PIL import Image

from crawler.browser import find_browser
from crawler.crawl import crawl
from crawler.jobs import Job
from crawler.options import CrawlOptions
from tests.support.web import Reply, home_page

_HEAD = '<link rel="stylesheet" href="/look.css">'
_STYLE = "body { background: #00f; margin: 0 } img { display: block; width: 100%; height: 3000px }"


@pytest.mark.skipif(not find_browser(), reason="needs Chromium")
def test_a_fruitless_visit_gives_the_home_page_which_can_be_drawn_within_the_guard(web, crawler):
    Image.new("RGB", (4, 4), "red").save(red := io.BytesIO(), "PNG")
    outside = web.site({}, address="127.0.0.2")
    footer = f'<img src="{outside.url}x.png" hidden><img src="/red.png" loading="lazy">'
    site = web.site(
        {
            "/": home_page(footer, _HEAD),
            "/look.css": Reply(_STYLE, headers={"Content-Type": "text/css"}),
            "/red.png": Reply(red.getvalue(), headers={"Content-Type": "image/png"}),
        }
    )
    home = crawler.check(site).home
    assert home.body.decode() == site.pages["/"]
    assert "/red.png" not in site.paths

    job = Job(1, site.url, datetime.now(UTC), screenshot_of=home)
    (result,) = crawl([job], CrawlOptions(allow_networks=["127.0.0.1/32"], delay_seconds=0))
    picture = Image.open(io.BytesIO(result.screenshot))
    assert picture.height > 3000
    assert picture.getpixel((640, 2)) == pytest.approx((0, 0, 255), abs=20)
    assert picture.getpixel((640, picture.height - 200)) == pytest.approx((255, 0, 0), abs=20)
    assert outside.requests == []
