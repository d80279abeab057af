"""Fetching the intermediate certificates that a server forgot to send, as browsers do (AIA)."""

import ssl
import warnings
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from cryptography.x509.oid import AuthorityInformationAccessOID

from crawler.network.trust import new_context

_MOST_LINKS = 3
_MOST_ADDRESSES = 2
_MOST_IN_A_FILE = 10
_MALFORMED = (ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion)
_FORMATS: tuple[Callable[[bytes], list[x509.Certificate]], ...] = (
    lambda content: [x509.load_der_x509_certificate(content)],
    x509.load_pem_x509_certificates,
    pkcs7.load_der_pkcs7_certificates,
    pkcs7.load_pem_pkcs7_certificates,
)

Fetch = Callable[[str], Awaitable[bytes]]


async def completed(leaf: bytes, trusted: ssl.SSLContext, fetch: Fetch) -> ssl.SSLContext | None:
    """A context that holds the missing links and the trusted root that signed them, if one did.

    It accepts no partial chain, so a link vouches for nothing by itself: the handshake checks the
    whole chain up to that root.
    """
    chain = _certificates_in(leaf)
    while 0 < len(chain) <= _MOST_LINKS and (link := await _issuer_of(chain[-1], fetch)):
        chain.append(link)
        if root := next((each for each in _roots(trusted) if _signed(each, link)), None):
            context = new_context()
            known = b"".join(each.public_bytes(Encoding.DER) for each in (*chain[1:], root))
            context.load_verify_locations(cadata=known)
            return context
    return None


async def _issuer_of(certificate: x509.Certificate, fetch: Fetch) -> x509.Certificate | None:
    for url in _issuer_addresses(certificate)[:_MOST_ADDRESSES]:
        for offered in _certificates_in(await fetch(url))[:_MOST_IN_A_FILE]:
            if _signed(offered, certificate):
                return offered
    return None


def _issuer_addresses(certificate: x509.Certificate) -> list[str]:
    try:
        access = certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess)
    except (x509.ExtensionNotFound, x509.DuplicateExtension, *_MALFORMED):
        return []
    issuers = AuthorityInformationAccessOID.CA_ISSUERS
    places = (each.access_location.value for each in access.value if each.access_method == issuers)
    return [place for place in places if str(place).startswith("http://")]


def _signed(issuer: x509.Certificate, certificate: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(issuer)
    except (InvalidSignature, *_MALFORMED):
        return False
    return True


@cache
def _roots(trusted: ssl.SSLContext) -> list[x509.Certificate]:
    encoded = trusted.get_ca_certs(binary_form=True)
    return [root for each in encoded for root in _certificates_in(each)]


def _certificates_in(content: bytes) -> list[x509.Certificate]:
    for load in _FORMATS:
        # Several roots in use have a serial number that the library warns of.
        with suppress(*_MALFORMED), warnings.catch_warnings(action="ignore"):
            return load(content)
    return []
