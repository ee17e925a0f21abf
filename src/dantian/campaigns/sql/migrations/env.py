"""Alembic runs this file for each upgrade."""

from alembic import context

from dantian.campaigns.sql.schema import REVISION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=REVISION_TABLE)
context.run_migrations()
