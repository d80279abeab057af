"""Signing in, faults and headers, against real servers."""

import json
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from urllib.parse import parse_qsl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from monitor.alerts import smtp
from monitor.alerts.addressing import RECIPIENTS
from monitor.alerts.emails import Email
from monitor.alerts.faults import PASSING
from monitor.alerts.outbox import send_alerts, send_waiting
from monitor.alerts.waiting import cancel, put_back
from monitor.alerts.writing import post
from monitor.operations.doctor import _smtp as doctor
from monitor.settings.alerts import AlertOptions
from tests.support.mail import MailServer
from tests.support.web import Reply

PASSWORD = "كلمة-سر é"
TOKEN = "t" * 600  # longer than a command may be
PEOPLE = ["a@example.org", "b@example.org"]


class Guarded(MailServer):
    """Takes mail only after a sign-in, and notes each attempt."""

    def __init__(self, **options):
        super().__init__(authenticator=self._check, auth_required=True, **options)
        self.attempts, self.greetings = [], []

    def _check(self, server, session, envelope, way, given):
        self.attempts.append(given.password.decode())
        self.greetings.append(session.host_name)
        return AuthResult(success=self.attempts[-1] == PASSWORD, handled=False)

    async def auth_XOAUTH2(self, server, arguments):
        given = (await server.challenge_auth("")).decode()
        self.attempts.append(given)
        right = given == f"user=marsad@example.org\1auth=Bearer {TOKEN}\1\1"
        return AuthResult(success=right, handled=False)


@pytest.fixture
def guarded(tmp_path):
    """Starts a server, and returns it with the settings that reach it."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def start(security="starttls", **options):
        options["tls_context" if security == "starttls" else "ssl_context"] = tls
        server = Guarded(auth_require_tls=security == "starttls", **options)
        server.start()
        running.callback(server.stop)
        return server, server.settings | {"security": security, "ca_file": tmp_path / "ca.pem"}

    with ExitStack() as running:
        yield start


def configure(store, server_settings, **more):
    store.settings.alerts = AlertOptions(smtp=server_settings, **{"recipients": PEOPLE} | more)


def queue(store, recipient=PEOPLE[0], subject="Subject"):
    with store.writing() as connection:
        return post(store, connection, recipient, Email(subject, "text", "html"), RECIPIENTS)


def tick(store, minutes):
    """As the outbox job does."""
    for _ in range(minutes * 4):
        posted = send_waiting(store, PASSING)
        store.clock.wait(15)
    return posted


@pytest.mark.parametrize(("security", "lacking"), [("starttls", "PLAIN"), ("tls", "LOGIN")])
def test_any_password_goes_only_to_a_trusted_server(store, guarded, security, lacking):
    server, reach = guarded(security, auth_exclude_mechanism=[lacking])
    reach |= {"username": "marsad", "password": PASSWORD}
    configure(store, reach | {"ca_file": None})
    queue(store)
    assert ("CERTIFICATE_VERIFY_FAILED" in send_alerts(store).error, server.attempts) == (True, [])
    configure(store, reach)
    assert (send_alerts(store).sent, server.attempts) == (1, [PASSWORD])
    assert server.greetings == [smtp.greeting_name(store.settings)]


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_an_application_signs_in_with_a_token(store, guarded, web, security):
    def issue(request):
        form = dict(parse_qsl(request.body.decode()))
        assert form["grant_type"] == "client_credentials"
        assert form["scope"] == "https://outlook.office365.com/.default"
        if (form["client_id"], form["client_secret"]) != ("app", "s&=ر"):
            return Reply(json.dumps({"error_description": "AADSTS7000215: bad secret"}), 401)
        return json.dumps({"token_type": "Bearer", "access_token": TOKEN})

    server, reach = guarded(security)
    oauth = {"client_id": "app", "token_url": f"{web.site({'/token': issue}).url}token"}
    configure(store, reach | {"oauth": oauth | {"client_secret": "wrong"}})
    queue(store)
    assert "401 AADSTS7000215" in send_alerts(store).error
    configure(store, reach | {"oauth": oauth | {"client_secret": "s&=ر"}})
    assert (send_alerts(store).sent, len(server.attempts)) == (1, 1)


def test_a_tenant_names_the_endpoint_and_no_secret_goes_in_the_clear():
    oauth = AlertOptions(smtp={"oauth": {"tenant": "t.example", "client_id": "a"}}).smtp.oauth
    assert oauth.endpoint == "https://login.microsoftonline.com/t.example/oauth2/v2.0/token"
    with pytest.raises(ValueError, match="https"):
        AlertOptions(smtp={"oauth": {"token_url": "http://example.org", "client_id": "a"}})


def test_a_wrong_password_is_tried_seldom_and_a_new_one_at_once(store, guarded):
    server, reach = guarded()
    configure(store, reach | {"username": "marsad", "password": "wrong"})
    queue(store)
    assert "535" in tick(store, 10).error
    queue(store, PEOPLE[1])
    assert (send_alerts(store).waiting, server.attempts) == (2, ["wrong"])
    tick(store, 10)
    assert server.attempts == ["wrong"] * 2
    configure(store, reach | {"username": "marsad", "password": PASSWORD})
    assert tick(store, 1).waiting == 0


def test_the_doctor_finds_a_server_that_wants_a_sign_in(store, guarded):
    server, reach = guarded()
    configure(store, reach)
    health, detail = doctor(store.settings)
    assert (health, "530" in detail) == ("failed", True)
    queue(store)
    assert (send_alerts(store).waiting, server.messages) == (1, [])
    configure(store, reach | {"username": "marsad", "password": PASSWORD})
    assert (doctor(store.settings)[0], server.messages) == ("ok", [])


def test_an_outage_delays_mail_and_loses_none(any_store, mail_server):
    configure(any_store, {})
    queue(any_store)
    assert send_alerts(any_store).error == "alerts.smtp.host is not set"
    configure(any_store, mail_server.settings)
    mail_server.stop()
    posted = send_alerts(any_store)
    assert (posted.waiting, str(mail_server.port) in posted.error) == (1, True)
    mail_server.start()
    assert [tick(any_store, 1).waiting for _ in range(2)] == [1, 0]
    assert len(mail_server.messages) == 1


@pytest.mark.parametrize(
    "wrong", [{"host": "a..b"}, {"ca_file": "/no/such/file"}, {"username": "u"}]
)
def test_no_setting_makes_sending_crash(store, mail_server, wrong):
    configure(store, mail_server.settings | wrong)
    queue(store)
    posted = send_alerts(store)
    assert (posted.waiting, bool(posted.error)) == (1, True)


def test_a_greeting_that_never_ends_is_given_up(store, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.2)
    done = threading.Event()

    def drip():
        with listener.accept()[0] as client, suppress(OSError):
            while not done.wait(0.02):
                client.sendall(b"220-wait\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        configure(store, {"host": "127.0.0.1", "port": listener.getsockname()[1]})
        queue(store)
        assert send_alerts(store).waiting == 1
        done.set()


def test_a_refusal_is_final_and_holds_up_no_other(any_store, mail_server):
    configure(any_store, mail_server.settings)
    mail_server.refused.add(PEOPLE[0])
    refused, _ = (queue(any_store, person) for person in PEOPLE)
    posted = send_alerts(any_store)
    assert (posted.sent, posted.waiting, posted.refused) == (1, 0, 1)
    assert posted.error.endswith("550 no such user")
    mail_server.refused.clear()
    assert send_alerts(any_store).sent == 0
    put_back(any_store, refused)
    assert send_alerts(any_store).sent == 1


def test_nothing_goes_to_someone_removed_or_once_cancelled(store, mail_server):
    first, *_ = (queue(store, person, f"n{n}") for n, person in enumerate([PEOPLE[0], *PEOPLE]))
    configure(store, mail_server.settings, recipients=PEOPLE[:1], operators=PEOPLE[1:])
    cancel(store, first)
    assert send_alerts(store).waiting == 0
    assert [mail["Subject"] for mail in mail_server.messages] == ["n1"]


def test_headers_arrive_as_they_were_written(store, mail_server):
    name = "شركة الاتصالات المتنقلة السعودية للخدمات الرقمية"
    configure(store, mail_server.settings, sender=f"{name[:19]} <marsad@example.org>")
    subjects = ["at =?utf-8?q?x=0D=0ABcc=3A_b=40example.org?=", "plain " * 30 + "end"]
    subjects += [f"Marsad: regression{'s' * n} at {name} (Co) {name}" for n in range(0, 40, 3)]
    for subject in subjects:
        queue(store, subject=subject)
    send_alerts(store)
    assert [mail["Subject"] for mail in mail_server.messages] == subjects
    assert {
        (mail["Bcc"], mail["From"].addresses[0].display_name) for mail in mail_server.messages
    } == {(None, name[:19])}


@pytest.mark.parametrize(
    ("machine", "greeting"),
    [
        ("Mx.Agency.sa", "mx.agency.sa"),
        ("3f9a1c", "example.org"),
        ("localhost.localdomain", "example.org"),
    ],
)
def test_the_greeting_is_a_real_name(store, monkeypatch, machine, greeting):
    monkeypatch.setattr(socket, "getfqdn", lambda: machine)
    assert smtp.greeting_name(store.settings) == greeting
