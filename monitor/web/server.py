"""Serving the dashboard from a thread."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from documents.errors import InputError
from monitor.store import Store
from monitor.web.app import create_app
from monitor.web.app_state import AppState
from monitor.web.warming import kept_ready


@contextmanager
def serving(store: Store, port: int | None = None, frozen: Store | None = None) -> Iterator[str]:
    """Yields the address. Port 0 takes a free one. Accounts are always those of `store`."""
    app_state, options = AppState(store, frozen), store.settings.web
    if options.exposed and not app_state.accounts.exist():
        raise InputError(
            f"others could reach the dashboard at {options.public_url or options.host}, and it has "
            "no accounts; make one with `marsad users add NAME --role admin`"
        )
    with _listen(options.host, options.port if port is None else port) as listener:
        config = uvicorn.Config(
            create_app(app_state),
            log_config=None,
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            forwarded_allow_ips=options.trusted_proxies,
            timeout_graceful_shutdown=3,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]], name="web", daemon=True)
        thread.start()
        try:
            with kept_ready(app_state):
                yield _address(listener)
        finally:
            server.should_exit = True
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise InputError(
            f"cannot listen on port {port} of {host} ({cause}); set --port, web.port or web.host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # else small answers wait 40 ms
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
