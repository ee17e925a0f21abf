"""Finding the database, and setting it up so that a commit is on the disk when it returns."""

import os
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from dantian.campaigns.errors import StoreError
from dantian.extras import how_to_install

_POSTGRES = ("postgres", "postgresql", "postgresql+psycopg")
_BAD_ADDRESS = (
    "The database's address cannot be read. Set DANTIAN_DB to a file's path, "
    "or to a URL such as postgresql://user:password@host/dantian"
)


def locate(db: str | os.PathLike[str] | None) -> URL:
    """The database that is asked for, else DANTIAN_DB, else a file in the user's data folder."""
    place = os.fspath(db or os.environ.get("DANTIAN_DB", "")).strip()
    if "://" not in place:
        path = Path(place or user_data_path("dantian", appauthor=False) / "campaigns.db")
        try:
            path = path.expanduser().absolute()
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        except (OSError, RuntimeError) as error:
            raise StoreError(
                f"Cannot make the folder {path.parent}: {getattr(error, 'strerror', error)}. "
                "Set DANTIAN_DB to a file that you can write."
            ) from error
        return URL.create("sqlite", database=str(path))
    try:
        url = make_url(place)
    except (ArgumentError, ValueError):
        raise StoreError(_BAD_ADDRESS) from None  # the cause would quote the password
    if "@" in (url.host or ""):
        raise StoreError("The database's address has a second @. In a password, write it as %40.")
    if url.drivername in _POSTGRES:
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise StoreError(_BAD_ADDRESS)
    return url


def describe(url: URL) -> str:
    """Where a database is, for messages. It holds no password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return f"postgresql://{url.host or ''}{f':{url.port}' if url.port else ''}/{url.database or ''}"


def open_engine(url: URL, patience: float) -> Engine:
    """An engine whose connections wait `patience` seconds for a lock."""
    if url.drivername == "sqlite":
        arguments: dict[str, Any] = {"timeout": patience, "check_same_thread": False}
        settings = [
            "PRAGMA synchronous = FULL",
            "PRAGMA fullfsync = ON",
            "PRAGMA foreign_keys = ON",
        ]
    else:
        arguments = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 30_000}
        arguments = {name: value for name, value in arguments.items() if name not in url.query}
        settings = [
            "SET synchronous_commit = on",
            "SET default_transaction_isolation = 'read committed'",
            f"SET lock_timeout = {max(1, round(patience * 1000))}",
        ]
    try:
        engine = create_engine(
            url,
            connect_args=arguments,
            pool_size=8,
            max_overflow=8,
            pool_use_lifo=True,  # the last one used has its pages and statements at hand
            hide_parameters=True,
            pool_pre_ping=url.drivername != "sqlite",  # the server may have restarted
        )
    except ImportError as error:
        raise StoreError(f"PostgreSQL needs a driver. {how_to_install('postgres')}") from error
    except (ArgumentError, ValueError):
        raise StoreError(_BAD_ADDRESS) from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for setting in settings:
            connection.execute(setting)
        connection.commit()

    return engine
