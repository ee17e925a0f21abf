"""Alembic's scripts. Only a database that is behind pays for importing them."""

from importlib.resources import as_file, files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def upgrade(connection: Connection) -> None:
    """Brings the schema up to date, inside the connection's transaction."""
    config = Config(attributes={"connection": connection})
    with as_file(files(__name__)) as folder:  # in a browser they lie in an archive
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        command.upgrade(config, "head")
