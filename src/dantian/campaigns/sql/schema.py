"""The tables as they are today. A change here needs a migration, and a new `REVISION`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

REVISION = "0003"
REVISION_TABLE = "dantian_schema"

metadata = MetaData()


def now() -> str:
    """Times are ISO 8601 texts in UTC, which sort and read alike in both databases."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def _campaign(**options: Any) -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), **options)


# A writer updates its campaign's row first. That lock is what puts writers in order.
campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("updated", Text, nullable=False),
)

# Rows are only ever added. `record` is the truth; `base`, `request` and `landmark` index it.
entries = Table(
    "entries",
    metadata,
    _campaign(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("base", Integer, nullable=False),
    Column("request", Text),
    Column("landmark", Text),
    Column("written", Text, nullable=False),
    Column("record", Text, nullable=False),
    Index("entries_by_request", "campaign", "request", unique=True),
    Index(
        "entries_that_are_landmarks",
        "campaign",
        "number",
        "landmark",
        sqlite_where=text("landmark IS NOT NULL"),
        postgresql_where=text("landmark IS NOT NULL"),
    ),
)

snapshots = Table(
    "snapshots",
    metadata,
    _campaign(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("release", Text, nullable=False),
    Column("state", Text, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    _campaign(nullable=False, index=True),
    Column("role", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("token_hash", Text, unique=True),
    Column("created", Text, nullable=False),
    Column("revoked", Text),
)

store_notes = Table(
    "store_notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

campaign_notes = Table(
    "campaign_notes",
    metadata,
    _campaign(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Where to notify a seat. Its `target` is a secret, and is in no export.
addresses = Table(
    "addresses",
    metadata,
    Column("id", Text, primary_key=True),
    _campaign(nullable=False),
    Column("holder", Text, nullable=False),
    Column("way", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("read", Integer, nullable=False),
    Column("owed", Text, nullable=False),
    Column("trouble", Text, nullable=False),
    Index("addresses_by_holder", "campaign", "holder", unique=True),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("address", Text, ForeignKey("addresses.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("line", Integer),
    Column("made", Double, nullable=False),
    Column("due", Double, nullable=False),
    Column("tries", Integer, nullable=False),
)
