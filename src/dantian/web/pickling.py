"""What passes between the server and a worker."""

import copyreg
import io
import pickle
import struct
from functools import lru_cache
from typing import Any

from dantian.core.identity import Same
from dantian.core.state import AnyState, State

LENGTH = struct.Struct("!Q")


def framed(value: object) -> bytes:
    """Its length, and then its pickle."""
    pickler = pickle.Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {State: _reduced}
    pickler.dump(value)
    return LENGTH.pack(file.tell()) + file.getvalue()


def _reduced(state: AnyState) -> tuple[Any, ...]:
    """The house rules and the library are most of a state, and hardly ever change."""
    lasting = _pickled(Same(state.rules), Same(state.library))
    return _restored, (state.cast, state.board, lasting, state.buried)


@lru_cache(maxsize=256)
def _pickled(*parts: Same[Any]) -> bytes:
    return pickle.dumps([part.value for part in parts])


_unpickled = lru_cache(maxsize=32)(pickle.loads)


def _restored(cast: Any, board: Any, lasting: bytes, buried: frozenset[str]) -> AnyState:
    rules, library = _unpickled(lasting)
    return State(cast, board, rules, library, buried)
