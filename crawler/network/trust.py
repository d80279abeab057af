"""Which certificates are believed. Verification cannot be turned off."""

import ssl
from functools import cache
from pathlib import Path

import certifi

# Those that browsers still accept, best first. Python's own list leaves out the last two kinds.
_CIPHERS = "@SECLEVEL=2:ECDHE+AESGCM:ECDHE+CHACHA20:DHE+AESGCM:ECDHE+AES:RSA+AES:!aNULL:!AESCCM"
_OP_LEGACY_SERVER_CONNECT = 0x4  # for servers without RFC 5746; Python names it from 3.12


def new_context() -> ssl.SSLContext:
    """It verifies, and trusts nobody yet.

    `ssl.create_default_context` would, from Python 3.13, refuse the authorities of many offices'
    inspection proxies for want of a key identifier.
    """
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.set_ciphers(_CIPHERS)
    context.options |= _OP_LEGACY_SERVER_CONNECT
    return context


@cache
def tls_context(ca_files: tuple[Path, ...]) -> ssl.SSLContext:
    """The system's authorities, Mozilla's, and those in `ca_files` (PEM or DER)."""
    context = new_context()
    context.load_default_certs()
    context.load_verify_locations(certifi.where())
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # `ca_files` may hold an intermediate
    for file in ca_files:
        try:
            content = file.read_bytes()
            is_pem = b"-----BEGIN" in content
            context.load_verify_locations(
                cadata=content.decode("ascii", "ignore") if is_pem else content
            )
        except (OSError, ValueError) as error:
            raise ValueError(f"cannot read a certificate from {file}: {error}") from error
    return context


def cause_of(error: ssl.SSLError) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"certificate: {error.verify_message}"
    return f"handshake: {(error.reason or 'no answer').lower().replace('_', ' ')}"
