"""What the kinds of data, the levels and the reasons are called."""

from documents.messages import Message

LEVELS = {1: Message("Informative"), 2: Message("Vague")}

# Grundler et al.'s kinds, the rarest merged, with the PDPL's sensitive ones set apart.
KINDS = {
    "general": Message("Unspecified data"),
    "account": Message("Name and account"),
    "contact": Message("Contact details"),
    "demographic": Message("Demographic data"),
    "profile": Message("Profile, work and education"),
    "identity": Message("Identity documents and numbers"),
    "licence": Message("Licences and vehicles"),
    "payment": Message("Payment details"),
    "purchase": Message("Orders and purchases"),
    "financial": Message("Financial situation"),
    "location": Message("Location"),
    "device": Message("Device and network"),
    "usage": Message("Usage"),
    "browsing": Message("Browsing and search history"),
    "performance": Message("Faults and performance"),
    "metadata": Message("Times and other metadata"),
    "settings": Message("Settings"),
    "preferences": Message("Interests and preferences"),
    "content": Message("Content the person supplies"),
    "images": Message("Photos and video"),
    "audio": Message("Voice recordings"),
    "communications": Message("Messages and calls"),
    "social": Message("Social networks"),
    "contact_list": Message("Contacts and friends"),
    "deidentified": Message("De-identified data"),
    "health": Message("Health and genetic data"),
    "biometric": Message("Biometric data"),
    "credit": Message("Credit data"),
    "criminal_record": Message("Criminal record"),
    "beliefs": Message("Origin, religion or beliefs"),
}
SENSITIVE = frozenset({"health", "biometric", "credit", "criminal_record", "beliefs"})

REASONS = {
    "concrete": Message("It names concrete data."),
    "closed_list": Message("It names a category and lists what is in it."),
    "abstract": Message("It names a broad category and does not say what is in it."),
    "open_list": Message("It gives examples, or leaves its list open."),
    "open_item": Message("Part of what it lists is itself a broad category."),
}
