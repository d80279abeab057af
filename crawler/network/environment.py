"""The proxy and certificates, for a library that makes its own connections."""

import ssl
from collections.abc import Sequence
from pathlib import Path

from crawler.network.proxies import DIRECT
from crawler.network.trust import tls_context


def as_environment(proxy: str | None, ca_files: Sequence[Path], scratch: Path) -> dict[str, str]:
    """Only what the settings change. The certificates are written to a file in `scratch`."""
    variables = {}
    if proxy == DIRECT:
        variables["no_proxy"] = "*"
    elif proxy:
        variables |= {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": ""}
    if ca_files:
        trusted = tls_context(tuple(ca_files)).get_ca_certs(binary_form=True)
        bundle = scratch / "trusted.pem"
        bundle.write_text("".join(map(ssl.DER_cert_to_PEM_cert, trusted)))
        variables |= dict.fromkeys(("ssl_cert_file", "requests_ca_bundle"), str(bundle))
    return variables | {name.upper(): value for name, value in variables.items()}
