import re
import socket
import subprocess
from datetime import timedelta

import httpx
import pytest
from argon2 import PasswordHasher
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from monitor.research.freezes import make_freeze, open_freeze
from monitor.web import accounts as accounts_module
from monitor.web.accounts import ROLES, Accounts
from monitor.web.pages import SECTIONS
from monitor.web.server import serving
from monitor.web.view import SESSION
from tests.support.commands import Marsad
from tests.support.dashboard import PAGES, Dashboard
from tests.support.observed import NO_BREACH
from tests.support.stores import open_store

PASSWORD = "كلمة سر طويلة"
ROUTES = [
    (method, re.sub(r"{.*?}", "1", route.path))
    for section in SECTIONS
    for route in section.router.routes
    for method in route.methods - {"HEAD"}
]
FORMS = [path for method, path in ROUTES if method == "POST" and not path.startswith("/api/")]


@pytest.fixture
def accounts(store, monkeypatch):
    monkeypatch.setattr(accounts_module, "_HASHER", PasswordHasher(1, 8, 1))  # the same, cheaper
    accounts = Accounts(store)
    for role in ROLES:
        accounts.add(role, role, PASSWORD)
    return accounts


def sign_in(dashboard, name, password=PASSWORD, status=200, **fields):
    return dashboard.submit("/login", status, name=name, password=password, **fields)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("[::1]:1", 200),
        ("evil.example", 400),
        ("127.0.0.1.evil.example", 400),
        ("[", 400),
        ("", 400),
    ],
)
def test_only_a_loopback_name_is_answered(watched, host, status):
    assert watched.get("/api/sectors", headers={"host": host}).status_code == status


def test_a_proxy_does_not_inherit_the_local_users_rights(watched):
    assert watched.get("/api/sites", headers={"x-forwarded-for": "192.0.2.1"}).status_code == 401


def test_every_form_needs_its_token(dashboard):
    dashboard.get("/")
    assert len(FORMS) > 15
    for path in FORMS:
        assert dashboard.post(path, data={"csrf": "guess"}).status_code == 403, path


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://evil.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_site_cannot_post_even_with_the_token(dashboard, headers):
    dashboard.get("/")
    dashboard.headers.update(headers)
    dashboard.submit("/admin/starter", 403)
    assert dashboard.post("/api/check", data={"text": "x"}).status_code == 403


@pytest.mark.parametrize("web", [{"host": "0.0.0.0"}, {"public_url": "https://m.example.org"}])
def test_it_will_not_face_others_without_accounts(tmp_path, web):
    with open_store(tmp_path, web=web) as store:
        with pytest.raises(InputError, match="marsad users add"), serving(store, 0):
            pass
        assert Dashboard(store).get("/api/sites").status_code == 401


def test_a_taken_port_is_named(store):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=str(port)), serving(store, port):
            pass


def test_with_accounts_no_route_answers_a_stranger(dashboard, accounts):
    dashboard.get("/login")
    dashboard.follow_redirects = False
    answered = set()
    for method, path in ROUTES:
        response = dashboard.request(method, path, data={"csrf": dashboard.cookies["marsad_csrf"]})
        if response.status_code != 401 and not response.headers.get("location", "").startswith(
            "/login"
        ):
            answered.add(path)
    assert answered <= {"/login", "/health", "/api/health"}


@pytest.mark.parametrize(
    ("role", "statuses"), list(zip(ROLES, [(403, 403), (200, 403), (200, 200)], strict=True))
)
def test_roles(dashboard, accounts, site, role, statuses):
    sign_in(dashboard, role.upper())
    review = f"/sites/{site.id}/versions/1/findings/breach"
    assert bool(dashboard.page(review).xpath("//main//form")) is (role != "viewer")
    dashboard.submit(review, statuses[0], verdict="no")
    dashboard.submit(f"/sites/{site.id}/archive", statuses[1], archived="true")
    assert dashboard.get("/api/admin/recipients").status_code == statuses[1]
    reviewers = [row["reviewer"] for row in dashboard.api("/review/log")["reviews"]]
    assert reviewers == [role] * (role != "viewer")


def test_a_viewer_can_send_no_form_that_changes_the_store(dashboard, accounts):
    sign_in(dashboard, "viewer")
    for path in set(FORMS) - {"/login", "/logout", "/account", "/check"}:
        dashboard.submit(path, 403)


def test_guessing_is_limited_and_forgiven_in_time(dashboard, accounts, store):
    for _ in range(5):
        sign_in(dashboard, "admin", "wrong", 401)
    sign_in(dashboard, " Admin", status=429)
    sign_in(dashboard, "viewer")
    for n in range(15):
        sign_in(dashboard, f"nobody\0{n}", status=401)
    sign_in(dashboard, "reviewer", status=429)
    store.clock.wait(15 * 60)
    sign_in(dashboard, "admin")


@pytest.mark.parametrize(
    "back", ["//evil.example", "/\\evil.example", "https://evil.example", "/\t/x"]
)
def test_signing_in_returns_only_to_this_server(dashboard, accounts, back):
    assert str(sign_in(dashboard, "admin", back=back).url) == "http://127.0.0.1/"


def test_a_session_ends_by_time_sign_out_new_password_or_removal(dashboard, accounts, store):
    for end in (
        lambda: store.clock.wait(12 * 3600),
        lambda: dashboard.submit("/logout"),
        lambda: dashboard.submit("/account", password=PASSWORD, new_password=PASSWORD),
        lambda: accounts.remove("viewer"),
    ):
        assert sign_in(dashboard, "viewer", back="/trends?by=year").url.query == b"by=year"
        cookie = {"cookie": f"{SESSION}={dashboard.cookies[SESSION]}"}
        assert dashboard.get("/api/sites", headers=cookie).status_code == 200
        end()
        assert dashboard.get("/api/sites", headers=cookie).status_code == 401


def test_tokens_serve_the_api_and_feeds_until_they_end(dashboard, accounts, store):
    lasting, brief = (accounts.new_token("viewer", "api", lasts) for lasts in (None, timedelta(1)))

    def status(token, path="/api/sites"):
        return dashboard.get(path, headers={"authorization": f"Bearer {token}"}).status_code

    assert (status(lasting), status(brief), status("guess")) == (200, 200, 401)
    assert status(lasting, "/api/admin/outbox") == 403
    assert dashboard.get("/changes.atom", auth=("viewer", lasting)).status_code == 200
    with store.reading() as connection:
        stored = str([connection.execute(select(table)).all() for table in (t.users, t.tokens)])
    assert "$argon2id$" in stored
    assert lasting not in stored
    store.clock.wait(86400)
    assert (status(lasting), status(brief)) == (200, 401)
    accounts.revoke_tokens("viewer")
    assert status(lasting) == 401


def test_behind_https_cookies_are_secure_and_other_names_refused(store, accounts):
    store.settings.web = store.settings.web.model_copy(
        update={"public_url": "https://m.example.org"}
    )
    dashboard = Dashboard(store, base_url="https://m.example.org")
    cookie = sign_in(dashboard, "admin").history[0].headers["set-cookie"]
    assert all(flag in cookie for flag in ("Secure", "HttpOnly", "SameSite=lax"))
    assert dashboard.get("/", headers={"host": "other.example.org"}).status_code == 400


def test_a_freeze_is_shown_and_cannot_be_changed(store, site, accounts):
    make_freeze(store, "q1")
    site.see(NO_BREACH)
    with open_freeze(store.settings, "q1") as frozen:
        dashboard = Dashboard(store, frozen)
        assert dashboard.get("/api/sites").status_code == 401
        sign_in(dashboard, "admin")
        assert dashboard.api("/sites", text="تسرب")["sites"][0]["versions"] == 1
        for path in PAGES:
            assert "q1" in dashboard.words(re.sub(r"sites/\d+", "sites/1", path))
        dashboard.submit(f"/sites/{site.id}/no-policy", 423, verdict="yes")
        assert dashboard.get("/api/sites/1/versions/1/snapshot").status_code == 404


def test_serve_and_users_from_the_command_line(tmp_path):
    marsad = Marsad(tmp_path, web={"public_url": "http://m.example.org"})
    assert "8" in marsad.run("users", "add", "Reviewer1", input="short\n", status=2).stderr
    marsad.run("users", "add", "Reviewer1", input=f"{PASSWORD}\r\n")
    token = marsad.run("users", "token", "reviewer1").stdout.strip()
    with marsad.start("serve", "--port", 0, stderr=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert client.get("/api/admin/passes").status_code == 401
                assert client.get("/api/admin/passes", auth=("", token)).json()["passes"] == []
                client.get("/login")
                form = {
                    "name": "reviewer1",
                    "password": PASSWORD,
                    "csrf": client.cookies["marsad_csrf"],
                }
                assert client.post("/login", data=form).status_code == 303
        finally:
            server.terminate()
    assert server.returncode == 0
