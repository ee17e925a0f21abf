"""Finding the posts of plain text, Markdown or BBCode: by headings if it has any."""

import re
from collections.abc import Collection, Iterator, Sequence

from dantian.core.names import key
from dantian.posts.read import numbered
from dantian.posts.read.post import Written, unquoted

_AUTHOR = r"(?P<author>[^\s\[\]<>\u200b][^\[\]\n\u200b]{0,79}?)"
_NICK = r"[^\s<>/\u200b]{1,40}"
_MODE = r"[ ~&@%+]?"
_TIME = r"[0-9]{1,2}:[0-9]{2}"
_STAMP = rf"[\[(][0-9/.\-, ]{{0,14}}{_TIME}[0-9:. APMapm\u202f]{{0,10}}[\])]"


def _heading(pattern: str) -> re.Pattern[str]:
    return re.compile(f"^[ \t]{{0,8}}(?:{pattern})", re.MULTILINE)


_CHATS = (
    # DiscordChatExporter's text, and what Discord itself puts on the clipboard.
    _heading(rf"{_STAMP} {_AUTHOR}(?: \(pinned\))?(?<![:.!?])[ \t]*+$"),
    _heading(rf"{_AUTHOR} — [^\n\u200b]{{0,30}}{_TIME}[^\n]{{0,8}}$"),
)
_OTHERS = (
    # IRC. Clients differ in their dates. An action begins with a star, and a notice has no author.
    _heading(
        rf"(?P<dated>[^\n<>*]{{0,40}}?{_TIME}[^\n<>*]{{0,20}}?[ \t])?"
        rf"(?:<{_MODE}(?P<author>{_NICK})>[ \t]|(?:\*|-\*-)[ \t]{_MODE}(?P<actor>{_NICK}) "
        r"|(?(dated)(?:\*\*\*|-\S{1,40}-|-->|<--)[ \t]|(?!)))"
    ),
    # WeeChat.
    _heading(
        rf"[0-9-]{{10}} {_TIME}:[0-9]{{2}}\t"
        rf"(?: \*\t{_MODE}(?P<actor>{_NICK}) |{_MODE}(?![-=])(?P<author>{_NICK})\t|[^\t\n]*+\t)"
    ),
    # WhatsApp, and other chats.
    _heading(rf"[0-9/.]{{6,10}},? {_TIME}[ APMapm\u202f]{{0,3}} - {_AUTHOR}: "),
    _heading(rf"{_STAMP} {_AUTHOR}: "),
    # A Discourse topic under /raw.
    _heading(rf"{_AUTHOR} \| [0-9-]{{10}} {_TIME}[^\n|]{{0,12}}\| #[0-9]+$"),
    # phpBB and ProBoards, copied from the page.
    _heading(rf"(?:Post ?)?by {_AUTHOR} ».*"),
    _heading(rf"Post(?:ed)? by {_AUTHOR}(?: on .{{0,60}})?:?[ \t]*+$"),
)
_NAMED = _heading(
    r"(?:#{1,6} |\[b\]|\*\*)?(?P<author>[^\s\[\]*:>][^\[\]*:\n]{0,79}+)"
    r"(?:(?:\[/b\]|\*\*)?:(?:\[/b\]|\*\*)?|(?:\[/b\]|\*\*)?[ \t]*+$)"
)
_COLOURS = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?|\x04(?:[0-9A-Fa-f]{6}(?:,[0-9A-Fa-f]{6})?)?"
    r"|[\x02\x0f\x11\x16\x1d-\x1f]|\x1b\[[0-9;]{0,30}m"
)
_RULE = re.compile(r"^[ \t]*+(?:[-=_*]{3,}+|\[hr\])?[ \t]*+$", re.MULTILINE)


def split(text: str, names: Collection[str]) -> list[Written]:
    """The posts under their headings, or else the paragraphs. `names` are known to be authors."""
    text = _COLOURS.sub("", text).replace("\u00a0", " ")
    found = {style: _headings(style, text) for style in (*_CHATS, *_OTHERS)}
    style = max(found, key=lambda style: len(found[style]))
    headings = found[style] or _named(text, names)
    if not headings:
        return [Written(text, row=1)] if numbered.MARK.search(text) else list(_paragraphs(text))
    return list(_under(headings, text, chat=style in _CHATS))


def _headings(style: re.Pattern[str], text: str) -> list[re.Match[str]]:
    found = list(style.finditer(text))
    named = [heading for heading in found if heading["author"]]
    # A list has stars too, and one row that looks like a heading is likelier to be prose.
    is_log = len(named) > 1 or (named and "[[" not in text[: named[0].start()])
    return found if is_log else []


def _named(text: str, names: Collection[str]) -> list[re.Match[str]]:
    """Rows such as `Ren: …`, which are headings only if we were told of some such author."""
    known = set(map(key, names))
    found = list(_NAMED.finditer(text)) if known else []
    if not any(key(heading["author"]) in known for heading in found):
        return []
    return [h for h in found if key(h["author"]) in known or _is_another_poster(h)]


def _is_another_poster(heading: re.Match[str]) -> bool:
    end = heading.string.find("\n", heading.end())
    rest = heading.string[heading.end() : end if end >= 0 else None]
    return len(heading["author"].split()) <= 2 and "[[" in rest


def _under(headings: Sequence[re.Match[str]], text: str, *, chat: bool) -> Iterator[Written]:
    preamble = text[: headings[0].start()]
    if "[[" in preamble:
        yield Written(preamble, row=1)
    row, at = 1, 0
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    for heading, end in zip(headings, ends, strict=True):
        row, at = row + text.count("\n", at, heading.start()), heading.start()
        if author := heading["author"] or heading["actor"]:
            yield Written(text[heading.end() : end], author, row=row, chat=chat)


def _paragraphs(text: str) -> Iterator[Written]:
    """Blank rows and rules part the posts, except inside a quotation or an open bracket."""
    rows, start, is_open = unquoted(text).split("\n"), 0, False
    for index, row in enumerate([*rows, ""]):
        if not _RULE.fullmatch(row):
            is_open = row.rstrip().endswith("[[") or (is_open and "]]" not in row)
        elif not is_open or index == len(rows):
            if start < index:
                yield Written("\n".join(rows[start:index]), row=start + 1)
            start = index + 1
