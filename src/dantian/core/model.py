"""The immutable base of commands, events, sheets and house rules."""

import re
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, WithJsonSchema

# Fraction() itself would accept "1e999999999" and work on it for minutes.
_RATIO = re.compile(r"-?[0-9]{1,120}(/[1-9][0-9]{0,120})?")
_new, _set = object.__new__, object.__setattr__
_SLOTS = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
_set_values, _set_given, _set_extra, _set_private = (vars(BaseModel)[s].__set__ for s in _SLOTS)


class Model(BaseModel):
    """Frozen data. Validators are built on first use, which keeps start-up quick."""

    __slots__ = ("_hash",)
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **values: object) -> Self:
        """A copy with some fields changed: `model_copy` at half the cost, for the hot path."""
        copy = _new(type(self))
        _set_values(copy, self.__dict__ | values)
        _set_given(copy, self.__pydantic_fields_set__)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        """Remembered, since a state shares most of its sheets with the state before it."""
        try:
            return int(object.__getattribute__(self, "_hash"))
        except AttributeError:
            _set(self, "_hash", hash(tuple(map(_hashable, self.__dict__.values()))))
            return hash(self)


def _hashable(value: Any) -> Any:
    return frozenset(value.items()) if type(value) is dict else value


def _exact(value: object) -> Fraction:
    if type(value) is Fraction:
        return value
    if type(value) is int or (isinstance(value, str) and _RATIO.fullmatch(value)):
        return Fraction(value)
    raise ValueError("expected a whole number or a ratio such as '189/2'")


Exact = Annotated[
    Fraction,
    PlainValidator(_exact),
    PlainSerializer(str, when_used="json"),
    WithJsonSchema({"type": ["string", "integer"], "examples": ["189/2"]}),
]
"""A Fraction that is stored as a ratio, never as a float."""
