"""The observations, and the words for what an inspection sees."""

from classifier.catalogue import Item
from documents.messages import Message

OBSERVATIONS = {
    item.key: item
    for item in (
        Item(
            "collects_without_policy",
            "policy",
            "L12",
            Message("A form asks for personal data, and no policy was found"),
        ),
        Item(
            "policy_not_linked",
            "policy",
            "L12 L13",
            Message("No link to the Arabic policy was seen"),
        ),
        Item(
            "undisclosed_data",
            "policy",
            "L12",
            Message("A form asks for data that the policy does not name"),
        ),
        Item(
            "undisclosed_tracking",
            "notice",
            "L12 L13(4)",
            Message("Trackers load that the policy does not tell of"),
        ),
        Item(
            "tracking_before_consent",
            "concern",
            "L5 L26",
            Message("Advertisers load before any choice"),
        ),
        Item(
            "insecure_form",
            "concern",
            "L19 R23",
            Message("A form would send personal data without TLS"),
        ),
    )
}
ADVICE = {
    "collects_without_policy": Message(
        "Publish a privacy policy, and link to it beside each form that asks for personal data."
    ),
    "policy_not_linked": Message(
        "Link to the Arabic policy from the Arabic pages, and beside each form."
    ),
    "undisclosed_data": Message(
        "Name this data and its purpose in the policy, or stop asking for it."
    ),
    "undisclosed_tracking": Message(
        "Say in the policy which advertising and analytics services the site uses, and why."
    ),
    "tracking_before_consent": Message(
        "Load advertising services only after the visitor agrees, and offer a way to refuse."
    ),
    "insecure_form": Message("Serve the form, and send what it collects, over HTTPS."),
}
STATUSES = {
    "open": Message("Stands", context="observation"),
    "suspected": Message("Awaits a second visit"),
    "ended": Message("No longer seen"),
    "dismissed": Message("Dismissed by a reviewer"),
}
FIELDS = {
    "national_id": Message("National ID or iqama"),
    "payment": Message("Payment details"),
    "health": Message("Health data"),
    "cv": Message("CV"),
    "birth_date": Message("Date of birth"),
    "email": Message("Email address", context="form field"),
    "phone": Message("Phone number"),
    "password": Message("Password"),
    "address": Message("Postal address"),
    "name": Message("Name"),
}
CATEGORIES = {
    "ad": Message("Advertising"),
    "analytics": Message("Analytics"),
    "social": Message("Social networks"),
    "video": Message("Video"),
    "marketing": Message("Marketing tools"),
    "tag-manager": Message("Tag manager"),
    "consent-provider": Message("Consent tool"),
    "customer-success": Message("Customer support"),
    "content": Message("Content", context="third party"),
    "cdn": Message("Fonts and libraries"),
    "hosting": Message("Hosting"),
    "utility": Message("Utility"),
    "other": Message("Other", context="third party"),
    "unknown": Message("Not on the list"),
}
BANNERS = {
    "none": Message("No cookie banner was seen."),
    "no_refusal": Message("A cookie banner was seen, with no button to refuse."),
    "offers_refusal": Message("A cookie banner was seen, and it offers a refusal."),
}
