"""What a slot is, and the marks that go with it in a declaration."""

from collections.abc import Iterable
from typing import Any

from dantian.language.cursor import Cursor, Scope

MISS: Any = object()
"""What `Slot.read` gives when its kind of value is not next."""


class Slot:
    """Reads one value at a cursor. It raises a refusal only for a value that is surely its own."""

    expects = "a value"
    """Completes `Expected …`."""
    widget = "text"
    """One of text, number, amount, choice, character, flag and dice."""
    whole_cell = False
    """A cell of a form or a file is one such value, whatever punctuation it holds."""

    def read(self, cursor: Cursor) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        """What could be typed here."""
        return ()

    @property
    def keywords(self) -> Iterable[str]:
        """Its fixed words, which end a free phrase before it."""
        return ()


class Labelled:
    """Marks a field as `label value`, free to come in any order. The label defaults to its name."""

    def __init__(self, *labels: str) -> None:
        self.labels = labels


class Help:
    """What a field is for, in a few words."""

    def __init__(self, text: str) -> None:
        self.text = text


class Wrapper(Slot):
    """A slot that is another with a difference."""

    def __init__(self, inner: Slot) -> None:
        self.inner, self.expects, self.widget = inner, inner.expects, inner.widget

    def read(self, cursor: Cursor) -> Any:
        return self.inner.read(cursor)

    def write(self, value: Any) -> str:
        return self.inner.write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return self.inner.suggest(scope)

    @property
    def keywords(self) -> Iterable[str]:
        return self.inner.keywords


class Many(Wrapper):
    """A tuple. It reads and writes one item; the form repeats it, with its label if it has one."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner)
        self.whole_cell = inner.whole_cell


class OrNone(Wrapper):
    """A value, or `none`."""

    def __init__(self, inner: Slot) -> None:
        super().__init__(inner)
        self.expects, self.widget = f"{inner.expects} or none", "text"

    def read(self, cursor: Cursor) -> Any:
        return None if cursor.keyword({"none": True, "off": True}) else super().read(cursor)

    def write(self, value: Any) -> str:
        return "none" if value is None else super().write(value)

    def suggest(self, scope: Scope) -> Iterable[str]:
        return ("none", *super().suggest(scope))
