"""Signing in to the mail server, with a password or an OAuth token."""

import hmac
import json
import smtplib
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import closing
from urllib.parse import urlencode

from monitor.alerts.faults import Fault, MailError
from monitor.settings import Settings
from monitor.settings.alerts import OAuth

_GO_ON, _ACCEPTED = 334, (235, 503)  # 503: signed in already
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
Answer = Callable[[bytes], str]  # to one challenge of the server


def sign_in(server: smtplib.SMTP, settings: Settings) -> None:
    """One attempt, in UTF-8. `SMTP.login` knows only ASCII, and tries a wrong password thrice."""
    options = settings.alerts.smtp
    if options.oauth:
        ways = _with_token(settings, options.oauth)
    elif options.username:
        ways = _with_password(options.username, options.password.get_secret_value())
    else:
        return
    offered = server.esmtp_features.get("auth", "").upper().split()
    for way, answers in ways.items():
        if way in offered:
            _exchange(server, way, answers)
            return
    raise MailError(Fault.SETUP, f"{options.host} does not offer AUTH {' or '.join(ways)}")


def _with_password(name: str, password: str) -> dict[str, list[Answer]]:
    def digest(challenge: bytes) -> str:
        return f"{name} {hmac.new(_utf8(password), b64decode(challenge), 'md5').hexdigest()}"

    return {
        "PLAIN": [lambda _: f"\0{name}\0{password}"],
        "LOGIN": [lambda _: name, lambda _: password],
        "CRAM-MD5": [digest],
    }


def _with_token(settings: Settings, oauth: OAuth) -> dict[str, list[Answer]]:
    """A server may explain a bad token in a second challenge, whose answer is empty."""
    mailbox = settings.alerts.smtp.username or settings.alerts.sender_address
    token = _fetch_token(settings, oauth)
    return {"XOAUTH2": [lambda _: f"user={mailbox}\1auth=Bearer {token}\1\1", lambda _: ""]}


def _exchange(server: smtplib.SMTP, way: str, answers: list[Answer]) -> None:
    code, reply = server.docmd("AUTH", way)
    for answer in answers:
        if code == _GO_ON:
            code, reply = server.docmd(b64encode(_utf8(answer(reply))).decode())
    if code not in _ACCEPTED:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _utf8(text: str) -> bytes:
    """The environment's bytes stay as they are, even where its locale has no such letters."""
    return text.encode(errors="surrogateescape")


def _fetch_token(settings: Settings, oauth: OAuth) -> str:
    """By the client credentials grant (RFC 6749, 4.4), in which no person takes part."""
    from crawler.download import Downloader
    from crawler.reasons import Failure

    form = {
        "grant_type": "client_credentials",
        "client_id": oauth.client_id,
        "client_secret": oauth.client_secret.get_secret_value(),
        "scope": oauth.scope,
    }
    try:
        with closing(Downloader(settings.crawl)) as downloader:
            page = downloader.send(oauth.endpoint, _FORM, "POST", urlencode(form).encode())
        answer = dict(json.loads(page.body))
    except Failure as failure:
        raise MailError(
            Fault.SERVER, f"{oauth.endpoint}: {failure.reason} {failure.detail}"
        ) from None
    except (ValueError, TypeError):
        raise MailError(Fault.SERVER, f"{oauth.endpoint}: the answer is not JSON") from None
    if token := answer.get("access_token"):
        return str(token)
    cause = " ".join(str(answer.get("error_description") or answer.get("error") or "").split())
    fault = Fault.SETUP if page.status < 500 else Fault.SERVER
    raise MailError(fault, f"{oauth.endpoint}: {page.status} {cause[:300]}")
