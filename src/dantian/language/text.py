"""Making typed and saved text uniform before anything reads it."""

import re
import unicodedata

from dantian.core import limits
from dantian.core.refusal import Unreadable
from dantian.core.rules import LANGUAGE, LIMITS

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚‛ʼ′´\u1ffd", "'"),
        **dict.fromkeys("“”„‟″«»", '"'),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("\u00a0\u1680\u202f\u205f\u3000\t", " "),
        **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
        # Invisible marks that phones and web pages slip in, and those that reorder text.
        **dict.fromkeys("\ufeff\u00ad\u200b\u200e\u200f\u2060\u061c", ""),
        **dict.fromkeys(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))), ""),
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
        "、": ",",
    }
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LINE_ENDS = ("\r\r\n", "\r\n", *"\r\x0b\x0c\x85\u2028\u2029")
# Composing a pile of accents takes the square of its height, and no language piles them so high.
_PILE = re.compile(r"[^\w\x00-\x7f]{30}")
_FENCE = re.compile(r"(\s*+)```[\w-]*+ *+$", re.MULTILINE)
# Unicode and Windows' code pages. Among all encodings, one accent in a short file fits too many.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"),
    *("cp874", "cp932", "gb18030", "cp949", "big5"),
    *(f"cp{page}" for page in range(1250, 1259)),
)


def normalise(text: str) -> str:
    """Straight quotes, plain spaces, narrow punctuation and composed letters."""
    if text.isascii():
        return text.replace("\t", " ")
    plain = text.translate(_PLAIN)
    return plain if _PILE.search(plain) else unicodedata.normalize("NFC", plain)


def clean_line(text: str) -> str:
    """One line, normalised, or a refusal if it cannot be one."""
    if len(text) > limits.LINE:
        raise Unreadable(LIMITS, "A line has at most {} letters.", limits.LINE).hint("Split it.")
    line = normalise(text).rstrip()
    if control := _CONTROL.search(line):
        refusal = Unreadable(LANGUAGE, "The line holds a line break or a control character.")
        raise refusal.at(control.start()).hint("Send one line of plain text at a time.")
    return line


def printable(text: str) -> str:
    """Text that cannot drive a terminal. Line breaks are kept."""
    if text.isprintable():
        return text
    return "\n".join(_CONTROL.sub("\ufffd", line.expandtabs()) for line in split_lines(text))


def split_lines(text: str) -> list[str]:
    return plain_line_ends(text).split("\n")


def plain_line_ends(text: str) -> str:
    """The text with each line ended by a line feed alone."""
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    return text


def file_text(text: str) -> str:
    """A whole file with plain line ends, and without the ``` that a copy from a chat brings."""
    text = plain_line_ends(text)
    if (fence := _FENCE.match(text)) and (closed := text.rstrip()).endswith("\n```"):
        return fence[1] + closed[fence.end() : -3]
    return text


def decode(data: bytes) -> str:
    import chardet  # slow to load, and most commands read no file

    found = chardet.detect(
        data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, prefer_superset=True
    )
    return data.decode(found["encoding"] or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a")
