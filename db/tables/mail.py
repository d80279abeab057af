"""From an event, by way of who should hear of it, to a message that waits until it is sent."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from db.tables.base import UtcTime, metadata

events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("site_id", ForeignKey("sites.id"), index=True),
    Column("at", UtcTime, nullable=False),
    Column("kind", Text, nullable=False),  # regression, failing, recovered or outage
    Column("details", JSON, nullable=False),
    Column("addressed", Boolean, nullable=False, default=False, index=True),
)

# Those managed from the dashboard. The settings may list more.
recipients = Table(
    "recipients",
    metadata,
    Column("email", Text, primary_key=True),
    Column("sectors", JSON, nullable=False),
    Column("language", Text, nullable=False),
    Column("digest", Boolean, nullable=False),
)

# Events that a recipient has yet to be written to about.
deliveries = Table(
    "deliveries",
    metadata,
    Column("event_id", ForeignKey("events.id"), primary_key=True),
    Column("email", Text, primary_key=True),
    Column("language", Text, nullable=False),
    Column("not_before", UtcTime, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("message_id", Text, nullable=False, unique=True),
    Column("created_at", UtcTime, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("html", Text, nullable=False),
    Column("sent_at", UtcTime, index=True),
    Column("attempts", Integer, nullable=False, default=0),
    Column("tried_at", UtcTime),
    Column("error", Text),
    Column("audience", Text),  # recipients, operators or trial: who it was written for
    Column("fault", Text),  # the kind of cause for which it is unsent
    Column("tried_with", Text),  # a slow hash of the mail settings, if the server refused them
    Column("dropped_at", UtcTime),  # it is not tried again
)
