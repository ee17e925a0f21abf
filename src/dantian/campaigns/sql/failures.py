"""The drivers' errors, in words that a GM can act on."""

from sqlalchemy import exc

from dantian.campaigns.errors import BusyError, NotFoundError, StoreError

_DAMAGED = (
    "is damaged, or is not a database. It is left as it is. Restore a backup, or set DANTIAN_DB "
    "to another file."
)
_FULL = "has no room left: the disk is full. Nothing was changed. Free some space and try again."
_READ_ONLY = "is read-only. Nothing was changed. Allow writing to it, or set DANTIAN_DB to a copy."
_LOST = (
    "stopped answering: the connection was lost. The last change was saved whole or not at all. "
    "When the server is back, look at the log before you repeat it."
)

# By SQLite's result code, or PostgreSQL's SQLSTATE.
_BUSY = {"SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL", "55P03", "40P01", "53300"}
_CAUSES = {
    "SQLITE_FULL": _FULL,
    "53100": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "25006": _READ_ONLY,
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
    "XX001": _DAMAGED,
    "XX002": _DAMAGED,
    "SQLITE_IOERR": "could not be read or written: the disk is full or failing. What was saved "
    "before is safe. Free some space and try again.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it is a file, and that you may write to it "
    "and to its folder.",
    "42501": "does not let this user do that. Make the user the owner of the database.",
}


class DuplicateError(StoreError):
    """A row has that key already."""


def busy(place: str) -> BusyError:
    return BusyError(
        f"The database {place} is locked or busy. Nothing was changed. "
        "Close any other program that has it open, and try again."
    )


def explain(error: exc.SQLAlchemyError, place: str) -> StoreError:
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    sqlite_code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
    code = getattr(cause, "sqlstate", None) or sqlite_code
    if code == "23503" or getattr(cause, "sqlite_errorname", "").endswith("FOREIGNKEY"):
        return NotFoundError("The campaign has been deleted.")
    if isinstance(error, exc.IntegrityError):
        return DuplicateError(f"The database {place} holds that already. Nothing was changed.")
    if code in _BUSY or isinstance(error, exc.TimeoutError):
        return busy(place)
    if code in _CAUSES:
        return StoreError(f"The database {place} {_CAUSES[code]}")
    if isinstance(error, exc.DBAPIError) and error.connection_invalidated:
        return StoreError(f"The database {place} {_LOST}")
    detail = str(cause).strip().partition("\n")[0][:300]
    return StoreError(
        f"The database {place} cannot be used ({detail}). Nothing was changed. "
        "Check DANTIAN_DB, and that the database is running and whole."
    )
