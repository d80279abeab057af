"""Servers that break the rules of HTTP or TLS in ways that browsers forgive."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from socketserver import StreamRequestHandler
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import AuthorityInformationAccessOID, NameOID

from tests.support.web import home_page
from tests.support.web_pages import POLICY


def raw_site(web, answer):
    """It sends these bytes to whatever is asked, and hangs up."""

    class Handler(StreamRequestHandler):
        def handle(self):
            self.connection.recv(65536)
            self.wfile.write(answer)

    site = web.site()
    site.RequestHandlerClass = Handler
    return site


class Issued(NamedTuple):
    certificate: x509.Certificate
    key: object

    def encoded(self, encoding=serialization.Encoding.DER):
        return self.certificate.public_bytes(encoding)


def issue(name, issuer=None, issuer_url=None, key=None):
    """For the loopback address, or else an authority. It has no key identifier."""
    key = key or ec.generate_private_key(ec.SECP256R1())
    subject, now = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)]), datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer.certificate.subject if issuer else subject,
        subject,
        key.public_key(),
        x509.random_serial_number(),
        now - timedelta(days=1),
        now + timedelta(days=1),
    )
    if name == "127.0.0.1":
        extensions = [x509.SubjectAlternativeName([x509.IPAddress(ip_address(name))])]
    else:
        extensions = [x509.BasicConstraints(ca=True, path_length=None)]
    if issuer_url:
        place = x509.UniformResourceIdentifier(issuer_url)
        access = x509.AccessDescription(AuthorityInformationAccessOID.CA_ISSUERS, place)
        extensions.append(x509.AuthorityInformationAccess([access]))
    for extension in extensions:
        builder = builder.add_extension(extension, critical=False)
    return Issued(builder.sign(issuer.key if issuer else key, hashes.SHA256()), key)


def tls_site(web, leaf, folder, ciphers=None):
    """It sends its own certificate alone."""
    pem, file = serialization.Encoding.PEM, folder / f"{leaf.certificate.serial_number}.pem"
    plain = (serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(leaf.key.private_bytes(pem, *plain) + leaf.encoded(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    if ciphers:
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        context.set_ciphers(ciphers)
    return web.site({"/": home_page(), "/privacy": POLICY}, tls=context)
