"""Small JSON values under keys, for what front ends must remember."""

import json
from typing import Any

from sqlalchemy import Executable, bindparam, func, select

from dantian.campaigns.errors import InvalidError, StoreError
from dantian.campaigns.labels import KEY_LIMIT, is_key
from dantian.campaigns.sql.database import Database
from dantian.campaigns.sql.schema import campaign_notes, store_notes

_BY_KEY = {
    table: select(table).where(*(column == bindparam(column.name) for column in table.primary_key))
    for table in (campaign_notes, store_notes)
}


class Notes:
    """The store's notes, or one campaign's. Inside a batch they are part of its transaction."""

    def __init__(self, database: Database, campaign: str | None = None) -> None:
        self._database = database
        self._table = campaign_notes if campaign else store_notes
        self._owner = {"campaign": campaign} if campaign else {}

    def get(self, key: str, default: Any = None) -> Any:
        return self._read(_BY_KEY[self._table], **self._owner, key=_checked(key)).get(key, default)

    def list(self, prefix: str = "") -> dict[str, Any]:
        """The notes whose keys begin so, in order of key."""
        begins = func.substr(self._table.c.key, 1, len(prefix)) == _checked(prefix)
        return self._read(select(self._table).filter_by(**self._owner).where(begins))

    def put(self, key: str, value: Any) -> None:
        self._put(key, value, replace=True)

    def put_if_absent(self, key: str, value: Any) -> bool:
        """Whether it was put. Of several callers at once, in any processes, exactly one wins."""
        return self._put(key, value, replace=False)

    def delete(self, key: str) -> bool:
        """Whether there was such a note."""
        doomed = self._table.delete().filter_by(**self._owner, key=_checked(key))
        return self._database.change(doomed)

    def _put(self, key: str, value: Any, *, replace: bool) -> bool:
        try:
            text = json.dumps(value, allow_nan=False)
        except ValueError as error:
            raise InvalidError(f"A note must be plain JSON: {error}.") from None
        row = self._owner | {"key": _checked(key), "value": text}
        return self._database.put(self._table, row, replace=replace)

    def _read(self, query: Executable, **values: str) -> dict[str, Any]:
        notes = sorted((row.key, row.value) for row in self._database.rows(query, **values))
        try:
            return {key: json.loads(value) for key, value in notes}
        except ValueError as error:
            raise StoreError("A note in the database is damaged. Restore a backup.") from error


def _checked(key: str) -> str:
    if not is_key(key):
        raise InvalidError(f"A note's key has at most {KEY_LIMIT} printable letters.")
    return key
