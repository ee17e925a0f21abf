"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text, text

revision = "0001"
down_revision = None


def _campaign(**options: Any) -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("name_key", Text, nullable=False, unique=True),
        Column("game", Text, nullable=False),
        Column("version", Integer, nullable=False),
        Column("updated", Text, nullable=False),
    )
    op.create_table(
        "entries",
        _campaign(primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("base", Integer, nullable=False),
        Column("request", Text),
        Column("rewinds", Text),
        Column("written", Text, nullable=False),
        Column("record", Text, nullable=False),
    )
    op.create_index("entries_by_request", "entries", ["campaign", "request"], unique=True)
    op.create_index(
        "entries_that_rewind",
        "entries",
        ["campaign", "number", "rewinds"],
        sqlite_where=text("rewinds IS NOT NULL"),
        postgresql_where=text("rewinds IS NOT NULL"),
    )
    op.create_table(
        "snapshots",
        _campaign(primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("release", Text, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "invitations",
        Column("id", Text, primary_key=True),
        _campaign(nullable=False, index=True),
        Column("role", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("token_hash", Text, unique=True),
        Column("created", Text, nullable=False),
    )
    op.create_table(
        "store_notes",
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "campaign_notes",
        _campaign(primary_key=True),
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
