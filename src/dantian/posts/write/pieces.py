"""Making text fit a Discord message."""

from collections.abc import Iterator

CONTENT = 2_000


def size(text: str) -> int:
    """Discord does not say what a character is, so an emoji counts as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, most: int) -> str:
    return text if size(text) <= most else _head(text, most - 1) + "…"


def _head(text: str, most: int) -> str:
    return text[:most].encode("utf-16-le", "replace")[: most * 2].decode("utf-16-le", "ignore")


def split(text: str, most: int = CONTENT) -> Iterator[str]:
    """Cuts between rows, else brackets, else words. A backslash keeps what it escapes."""
    text = text.strip()
    while (head := _head(text, most)) and len(head) < len(text):
        gaps = (head.rfind("\n"), head.rfind(" [["), head.rfind(" "))
        cut = next((at for at in gaps if at > len(head) // 2), len(head))
        cut -= (cut - len(head[:cut].rstrip("\\"))) % 2
        yield text[:cut]
        text = text[cut:].lstrip()
    yield text
