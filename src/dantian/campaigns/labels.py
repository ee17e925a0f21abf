"""The names of campaigns and seats, and the ids and keys that programs choose."""

from dantian.campaigns.errors import InvalidError
from dantian.core import limits
from dantian.language.text import normalise, printable

KEY_LIMIT = 200


def clean_name(text: str, what: str) -> str:
    name = " ".join(normalise(text[: limits.LINE]).split())
    if not name or len(name) > limits.NAME or printable(name) != name:
        raise InvalidError(f"{what} needs a name of 1 to {limits.NAME} letters, in plain text.")
    return name


def is_key(text: str) -> bool:
    """Whether both databases can store this text and index it."""
    return len(text) <= KEY_LIMIT and text.isprintable()
