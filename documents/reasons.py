"""Why a reading ended as it did, in words for people. A reading's `detail` is shown beside them."""

from documents.messages import Message
from documents.snapshot import State

_BY_STATE: dict[State, dict[str, Message]] = {
    State.OK: {
        "policy": Message("An Arabic privacy policy was read"),
        "policy_section": Message("The privacy section of a longer document was read"),
    },
    State.NOT_ARABIC: {
        "not_arabic": Message("The policy is not in Arabic"),
    },
    State.NO_POLICY: {
        "not_a_policy": Message("The text is not a privacy policy"),
        "empty_page": Message("There is no text to read"),
        "script_shell": Message("The page has no text until its scripts run"),
        "empty_policy": Message("The page has a privacy title but no policy under it"),
        "policy_link": Message("The page only links to a policy"),
        "filler_text": Message("The page holds filler text in place of a policy"),
        "terms_page": Message("These are terms of use, not a privacy policy"),
        "returns_page": Message(
            "This is a returns, delivery or payment policy, not a privacy policy"
        ),
        "cookie_page": Message("This is a cookie notice, not a privacy policy"),
        "article": Message("The text is about privacy, but is not the site's own policy"),
        "soft_404": Message("The page says that it was not found"),
    },
    State.BLOCKED: {
        "bot_challenge": Message("The site asks visitors to prove that they are human"),
        "firewall": Message("The site's firewall refused the visit"),
        "login_wall": Message("The page asks visitors to sign in"),
        "waiting_room": Message("The site is holding visitors in a queue"),
    },
    State.UNREACHABLE: {
        "maintenance": Message(
            "The site is closed for maintenance or a holiday, or is not yet open"
        ),
        "error_page": Message("The site showed an error page"),
        "parked_domain": Message("The domain is parked, suspended or for sale"),
        "provider_notice": Message(
            "A notice from the network or its provider came in place of the site"
        ),
    },
    State.UNREADABLE: {
        "cut_off": Message("The page arrived incomplete"),
        "half_rendered": Message("Part of the policy had not loaded"),
        "garbled_text": Message("The text is garbled"),
        "needs_ocr": Message(
            "The file has no usable text, and Tesseract with Arabic is not installed"
        ),
        "picture": Message("The policy seems to be a picture, and its text was not read"),
        "encrypted_file": Message("The file needs a password"),
        "damaged_file": Message("The file is damaged"),
        "unsupported_format": Message(
            "The file is not HTML, Markdown, text, DOCX, PDF or an image"
        ),
        "over_limit": Message("The document is past a limit on size"),
    },
}

REASONS = {key: said for reasons in _BY_STATE.values() for key, said in reasons.items()}
STATE_OF = {key: state for state, reasons in _BY_STATE.items() for key in reasons}
