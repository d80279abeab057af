"""The places where sites put a new token, nonce or time into every answer.

None of them holds text or a link, so a page that differs only there need not be parsed.
"""

import re

# Each stops at the first bracket that is in doubt, so no text is covered and no search is slow.
_VOLATILE = re.compile(
    rb"""<(?:
        (meta|link|input)\s [^<>]*+ >
      | (script|style) (?:\s[^<>]*+)? > [^<]*+ (?: <(?!/?\2) [^<]*+ )*+ </\2>
      | (!--) [^<>]*+ (?<=--)>
    )""",
    re.I | re.X,
)


def without_volatile_parts(body: bytes) -> bytes:
    """Each leaves its name behind, since its presence can change how its neighbours are read."""
    return b"<>".join(filter(None, _VOLATILE.split(body)))
