"""The site list, and the running state of the monitor."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, LargeBinary, Table, Text, true

from db.tables.base import Sha256, UtcTime, metadata, site_id

sites = Table(
    "sites",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("url", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("sector", Text, nullable=False, index=True),
    Column("organisation", Text),
    Column("tags", JSON, nullable=False, default=dict),
    Column("pinned_url", Text),
    Column("added_at", UtcTime, nullable=False),
    Column("archived_at", UtcTime),
    # Each further privacy document of a site has a row too, and so a history of its own. It is
    # pinned to its address, and repeats the site's other values.
    Column("side_of", Integer, index=True),  # the site. Null for a site itself
    Column("document_kind", Text, nullable=False, server_default="general"),
    Column("edition", Text),  # the language, if it is kept as a translation
    Column("link_label", Text),  # by which it is known again when its address changes
    Column("former_aim", Text),  # the site's pin, or "", if this was main until a person chose
)

# Every address a site has had, so that an old list or link still finds it.
site_keys = Table(
    "site_keys",
    metadata,
    Column("host", Text, primary_key=True),
    Column("shop", Text, primary_key=True),  # empty unless the host is a shared platform
    site_id(index=True),
)

visits = Table(
    "visits",
    metadata,
    site_id(primary_key=True),
    Column("due_at", UtcTime, index=True),  # null: at once
    Column("pass_id", ForeignKey("passes.id"), index=True),  # the last that checked it
    Column("memory", JSON, nullable=False, default=dict),  # the crawler's
    Column("trail", JSON, nullable=False, default=list),
    Column("snapshot", Sha256),  # the one that `memory` describes
    Column("awaiting_confirmation", Boolean, nullable=False, default=False),
    Column("failures", Integer, nullable=False, default=0),
    Column("failure_reported", Boolean, nullable=False, default=False),
    Column("revision", Integer, nullable=False, default=0),  # rises with each write about the site
    Column("edition_id", Integer),  # that its history follows. Null: the one in force
)

# The latest visit that found no policy on a site: what it tried, and the home page that it saw.
fruitless_searches = Table(
    "fruitless_searches",
    metadata,
    site_id(primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("trail", JSON, nullable=False),
    Column("url", Text, nullable=False),
    Column("headers", JSON, nullable=False),
    Column("sha256", Sha256, nullable=False),  # of the page as received
    Column("compressed", LargeBinary, nullable=False),
    Column("screenshot", LargeBinary),  # JPEG, taken when an evidence pack first needs it
    Column("screenshot_at", UtcTime),
)

passes = Table(
    "passes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("started_at", UtcTime, nullable=False),
    Column("finished_at", UtcTime),  # null: running, or cut short
    Column("cut_short", Boolean, nullable=False, default=False),  # found so by a later pass
    Column("sites", Integer, nullable=False),
    Column("states", JSON, nullable=False, default=dict),
    Column("new_versions", Integer, nullable=False, default=0),
    Column("regressions", Integer, nullable=False, default=0),
    Column("outage", Boolean, nullable=False, default=False),
    Column("requests", Integer, nullable=False, server_default="0"),
    Column("retries", JSON, nullable=False, server_default="{}"),  # by reason
    Column("failures", JSON, nullable=False, server_default="{}"),  # of checks, by reason
)

# One row for each reader, model and set of rules that the history was derived with.
editions = Table(
    "editions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("started_at", UtcTime, nullable=False),
    Column("reader", Integer, nullable=False),
    Column("model_id", Text, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("applied", Boolean, nullable=False, server_default=true()),  # to every site
)

# The scheduled ones. The next is due by the time of the last.
backups = Table(
    "backups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("file", Text, nullable=False),
)
