"""A backup is a SQLite database of its own, whichever kind the store is."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select

from dantian.campaigns.errors import InvalidError, StoreError
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import metadata

_ROWS_AT_ONCE = 500


def back_up(source: Database, path: Path) -> Path:
    """The file appears whole or not at all, and never in place of another."""
    try:
        if path.exists():
            raise InvalidError(f"{path} already exists, and is left as it is. Name a new file.")
        with TemporaryDirectory(prefix=".dantian-", dir=path.parent) as folder:
            copy = Path(folder) / "backup.db"
            with closing(Database(copy, patience=1)) as target:
                _copy(source, target)
            copy.chmod(0o600)
            copy.rename(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return path


def _copy(source: Database, target: Database) -> None:
    with source.moment() as reader:
        for table in metadata.sorted_tables:
            rows = reader.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
            for page in rows.mappings().partitions():
                with target.transaction() as writer:
                    writer.execute(table.insert(), list(map(dict, page)))
    with target.reading() as connection:  # one file, which even a read-only disk can serve
        connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
