"""On a process's PYTHONPATH, this gives every name a loopback address, and none is looked up."""

import re
import socket

STAND_IN = "127.255.255.254"
_real = socket.getaddrinfo


def _without_lookups(host, *rest, **more):
    is_loopback = not host or re.fullmatch(r"127(?:\.\d+){3}", str(host))
    return _real(host if is_loopback else STAND_IN, *rest, **more)


socket.getaddrinfo = _without_lookups
