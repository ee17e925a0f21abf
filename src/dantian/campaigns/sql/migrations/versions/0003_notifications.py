"""Where seats want to be notified, and what waits to be sent there."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "addresses",
        Column("id", Text, primary_key=True),
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
        Column("holder", Text, nullable=False),
        Column("way", Text, nullable=False),
        Column("target", Text, nullable=False),
        Column("read", Integer, nullable=False),
        Column("owed", Text, nullable=False),
        Column("trouble", Text, nullable=False),
    )
    op.create_index("addresses_by_holder", "addresses", ["campaign", "holder"], unique=True)
    op.create_table(
        "deliveries",
        Column("address", Text, ForeignKey("addresses.id", ondelete="CASCADE"), primary_key=True),
        Column("key", Text, primary_key=True),
        Column("line", Integer),
        Column("made", Double, nullable=False),
        Column("due", Double, nullable=False),
        Column("tries", Integer, nullable=False),
    )
