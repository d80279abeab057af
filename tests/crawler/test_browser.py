import psutil

from crawler.browser import find_browser
from tests.support import web_pages as pages
from tests.support.policies import ENGLISH
from tests.support.web import Reply, home_page, link, redirect
from tests.support.web_pages import POLICY, POLICY_CONTENT, policy_with, sections, shell, shows

LOADS = "fetch('/text').then(answer => answer.text()).then(text => app.innerHTML += text);"


def scripted_site(web, script=LOADS, text=POLICY_CONTENT):
    return web.site({"/": home_page(), "/privacy": shell(script), "/text": text})


def browsers():
    """Those that this test's own crawl started."""
    started = psutil.Process().children(recursive=True)
    return [each for each in started if "--remote-debugging-pipe" in _command(each)]


def _command(process):
    try:
        return process.cmdline()
    except psutil.Error:
        return []


def test_rendered_text_is_checked_behind_an_unchanged_shell(browsing, web):
    site, plain = scripted_site(web), web.site({"/": home_page(), "/privacy": POLICY})
    first, second = browsing.check_all([site.url, plain.url])
    assert first.parts[0].rendered
    assert first.reading.document.text == second.reading.document.text
    assert site.paths == ["/robots.txt", "/", "/privacy", "/text"]
    assert "Marsad" in site.requests[-1].headers["User-Agent"]
    site.pages["/text"] = POLICY_CONTENT.replace("30", "90")
    assert "90" in browsing.check(site).reading.document.text
    assert not browsers()


def test_text_that_failed_to_load_is_not_a_shorter_policy(browsing, web):
    start = "<h1>سياسة الخصوصية</h1>" + sections("collection", "protection", "sharing")
    site = scripted_site(web, shows(start) + LOADS, sections("rights"))
    assert "حقوقك" in browsing.check(site).reading.document.text
    site.pages["/text"] = Reply(status=503)
    assert browsing.check(site).reading.reason == "half_rendered"


def test_text_that_moves_into_a_script_is_not_lost(browsing, web):
    site = web.site({"/": home_page(), "/privacy": POLICY})
    before = browsing.check(site).reading.document.text
    rest = shows(sections("sharing", "retention", "rights", "breach"))
    site.pages["/privacy"] = policy_with(
        f'{sections("collection", "protection")}<div id="app"></div><script>{rest}</script>'
    )
    result = browsing.check(site)
    assert result.unchanged or result.reading.document.text == before


def test_navigation_by_script_follows_redirects_and_robots_txt(browsing, web):
    script = "setTimeout(() => location.assign('/a' + 'way'), 1)"
    allowed, forbidden = scripted_site(web, script), scripted_site(web, script)
    allowed.pages |= {"/away": redirect("/there"), "/there": POLICY}
    forbidden.pages |= {"/away": POLICY, "/robots.txt": "User-agent: *\nDisallow: /away"}
    first, second = browsing.check_all([allowed.url, forbidden.url])
    assert first.policy_url == allowed.url + "there"
    assert second.reading.reason == "robots_disallowed"
    assert "/away" not in forbidden.paths


def test_a_finished_page_is_not_rendered_just_to_look_for_links(browsing, web):
    scripts = "".join(f'<script src="/{number}.js"></script>' for number in range(30))
    site = web.site({"/": home_page(link("/prices", "الأسعار"), scripts)})
    assert browsing.check(site).reading.reason == "none_found"
    assert "/0.js" not in site.paths


def test_a_dead_language_switch_is_pressed_once_a_page(browsing, web):
    toggle = "<button>عربي</button>"
    home = home_page(link("/p", "Privacy") + toggle, language="en")
    result = browsing.check(
        web.site({"/": home, "/p": ENGLISH.replace("</main>", "</main>" + toggle)})
    )
    assert result.reading.state == "not_arabic"
    assert [step.via for step in result.trail].count("language_switch") == 2


def test_a_challenge_is_never_run(browsing, web):
    site = web.site({"/": home_page(), "/privacy": pages.CHALLENGE})
    assert browsing.check(site).reading.reason == "bot_challenge"
    assert site.paths == ["/robots.txt", "/", "/privacy"]


def test_a_page_that_hangs_the_browser_costs_only_itself(browsing, web):
    sites = [scripted_site(web, "alert(1); for (;;) {}"), scripted_site(web)]
    results = browsing.check_all([site.url for site in sites], page_seconds=6)
    assert [result.reading.reason for result in results] == ["timeout", "policy"]


def test_a_crashed_browser_is_replaced(browsing, web):
    killed = []

    def crash_once(_):
        for process in [] if killed else browsers():
            killed.append(process)
            process.kill()
        return POLICY_CONTENT

    assert browsing.check(scripted_site(web, text=crash_once)).reading.state == "ok"
    assert killed


def test_a_page_that_passes_the_memory_cap_is_stopped_and_costs_only_itself(browsing, web):
    hoard = """const held = [];
        setInterval(() => held.length < 60 && held.push(new Uint8Array(2e7).fill(1)), 20);
        fetch("/hang");"""
    sites = [scripted_site(web, hoard), scripted_site(web)]
    sites[0].pages["/hang"] = web.hang
    first, second = browsing.check_all([site.url for site in sites], browser_megabytes=400)
    assert first.reading.detail == "crawl.browser_megabytes"
    assert second.reading.state == "ok"


def test_playwrights_download_is_found_when_none_is_on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    program = tmp_path / "chromium_headless_shell-1200/chrome-linux/headless_shell"
    program.parent.mkdir(parents=True)
    program.touch(0o755)
    assert find_browser() == str(program)
