"""Talking to the mail server."""

import re
import smtplib
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from monitor.alerts.faults import Fault, MailError
from monitor.alerts.signing_in import sign_in
from monitor.settings import Settings

TIMEOUT_SECONDS = 30
_PUBLIC_NAME = re.compile(r"(?:[a-z0-9-]+\.)+(?!(?:local|localdomain|localhost|arpa)$)[a-z][\w-]*")
_SIGN_IN_FIRST = (530, 534, 535, 538)
_CLOSING, _TOO_LARGE = 421, 552


class _Smtp(smtplib.SMTP):
    def getreply(self) -> tuple[int, bytes]:
        """The socket's timeout never ends a reply that keeps dripping in."""
        deadline = threading.Timer(2 * TIMEOUT_SECONDS, self._hang_up)
        deadline.start()
        try:
            return super().getreply()
        finally:
            deadline.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError):
            if self.sock:
                self.sock.shutdown(socket.SHUT_RDWR)


class _SmtpOverTls(_Smtp, smtplib.SMTP_SSL):
    pass


@contextmanager
def connect(settings: Settings) -> Iterator[smtplib.SMTP]:
    """Signed in, over verified TLS unless `security` is `none`. Every failure is a MailError."""
    options = settings.alerts.smtp
    with _explained(settings, Fault.SERVER):
        server, tls = _open(settings)
    with closing(server):
        with _explained(settings, Fault.SERVER):
            if options.security == "starttls":
                server.starttls(context=tls)
            server.ehlo_or_helo_if_needed()
        with _explained(settings, Fault.SETUP):
            sign_in(server, settings)
        yield server
        with suppress(OSError):
            server.quit()


def offer_sender(server: smtplib.SMTP, settings: Settings) -> None:
    """Begins a message and abandons it. A server that wants a sign-in says so only now."""
    with _explained(settings, Fault.SETUP):
        code, reply = server.mail(settings.alerts.sender_address)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, reply, settings.alerts.sender_address)
        server.rset()


def send(server: smtplib.SMTP, settings: Settings, recipient: str, content: bytes) -> None:
    try:
        server.sendmail(settings.alerts.sender_address, [recipient], content)
    except (OSError, ValueError) as error:
        raise MailError(_fault_in_sending(error), _detail(settings, error)) from error


def greeting_name(settings: Settings) -> str:
    """Servers refuse a bare name or a loopback address, which is all that many machines know."""
    if settings.alerts.smtp.helo_name:
        return settings.alerts.smtp.helo_name
    names = (socket.getfqdn().lower(), urlsplit(settings.web.public_url or "").hostname or "")
    public = (name for name in names if name.isascii() and _PUBLIC_NAME.fullmatch(name))
    return next(public, settings.alerts.sender_address.rpartition("@")[2])


def _open(settings: Settings) -> tuple[smtplib.SMTP, ssl.SSLContext]:
    options, tls = settings.alerts.smtp, ssl.create_default_context()
    if options.ca_file:
        try:
            tls.load_verify_locations(options.ca_file)
        except OSError as error:
            raise OSError(f"alerts.smtp.ca_file: {error.strerror}") from None
    address = (options.host or "", options.port, greeting_name(settings))
    if options.security == "tls":
        return _SmtpOverTls(*address, timeout=TIMEOUT_SECONDS, context=tls), tls
    return _Smtp(*address, timeout=TIMEOUT_SECONDS), tls


@contextmanager
def _explained(settings: Settings, if_refused: Fault) -> Iterator[None]:
    """A ValueError is a setting that cannot be put on the wire, such as a host with a space."""
    try:
        yield
    except (OSError, ValueError) as error:
        code, _ = _reply_in(error)
        fault = if_refused if code >= 500 else Fault.SERVER
        raise MailError(fault, _detail(settings, error)) from error


def _fault_in_sending(error: Exception) -> Fault:
    """A 5xx is final, unless it is about us and would meet every message alike."""
    code, _ = _reply_in(error)
    if code < 400 or code == _CLOSING:
        return Fault.SERVER
    of_sender = isinstance(error, smtplib.SMTPSenderRefused) and code != _TOO_LARGE
    if code < 500:
        return Fault.SERVER if of_sender else Fault.DEFERRED
    return Fault.SETUP if of_sender or code in _SIGN_IN_FIRST else Fault.REFUSED


def _reply_in(error: Exception) -> tuple[int, bytes | str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return next(iter(error.recipients.values()))
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code, error.smtp_error
    return 0, getattr(error, "strerror", None) or str(error)


def _detail(settings: Settings, error: Exception) -> str:
    code, reply = _reply_in(error)
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    printable = "".join(c if c.isprintable() else " " for c in text[:300])
    options = settings.alerts.smtp
    return f"{options.host}:{options.port}: {f'{code} ' if code > 0 else ''}{printable}"
