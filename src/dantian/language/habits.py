"""What people put round a line and between its parts, out of the habits of prose and chat."""

import re

LITTLE_WORDS = frozenset(
    {"a", "against", "an", "and", "at", "for", "in", "of", "on", "the", "vs", "vs.", "with"}
)
"""They mean nothing between parts. `to` and `by` are not here: `lower by 30%` is no `lower 30%`."""
UNITS = ("damage", "dmg", "points")
"""They mean nothing after a figure."""
MOST_PASSED_OVER = 6
"""Little words and marks in a row."""

REMARK = re.compile(r"(?<!:)//|(?<![^ ,;])#(?= |$)(?! +[0-9]+ *(?:$|[,;]))")
"""Begins a remark outside a known name, prose and quotes. `Squad # 2` is a name."""
HASHTAG = re.compile(r"#[^\W\d]")
"""Begins a remark if the command has no use for it. `#2` never does: it may be a mistaken name."""
STOP = re.compile(r"""(?<=[^ .!…。])[.!…。]++(?= *+(?:$|;|//)| ++[#"'])""")
"""The full stop after a command."""
ABBREVIATION = re.compile(r"(?:\.\w+| [A-Z]|\b(?i:jr|sr|inc|co|ltd|bros))\.$")
SENTENCE_ENDS = tuple(".!?…。")
JOINT = re.compile(r"(?i)(?:[.,]|(?= and | then )) +(?:and +)?(?:then +)?")
"""What joins two commands in prose, where the language has a semicolon."""
_EQUALS = re.compile(r'(?<=[^\W\d])(?: = |= ?)(?=[\w"+.@-])')  # but `show =Kai` is of a name

_ANY_MARK = re.compile("[.!…。=/#]")
_PAIRS = {"[[": "]]", "[b]": "[/b]"} | {m: m for m in ("```", "``", "`", "***", "**", "__")}
_ITALICS = ("*", "_")
_OPENER = re.compile("|".join(("(?i)[/@](?![/ ])", *map(re.escape, (*_PAIRS, *_ITALICS)))))


def bare(text: str) -> str:
    """The text at the same length, with a space for a stop or an `=`, and `;` where a remark is."""
    if not _ANY_MARK.search(text):  # each of the patterns is tried at every letter
        return text
    text = STOP.sub(_blank, _EQUALS.sub(_blank, text))
    return REMARK.sub(lambda found: ";" * len(found[0]), text)


def unwrapped(text: str, at: int) -> str:
    """The text at the same length, without the `/`, `@` or pair of marks that opens at `at`."""
    opener = _OPENER.match(text, at)
    if opener is None:
        return text
    before, mark, rest = text[:at], opener[0].lower(), text[opener.end() :]
    if mark in "/@":
        return f"{before} {rest}"
    closer = re.escape(_PAIRS.get(mark, mark))
    # A newcomer may be called `_x_` or `**Star** Kid`.
    naming = r"[^:]*+: *join" if mark in _ITALICS else r"[^:\w]*+\w[^:]*+: *join"
    nested = rf"(?<= ){re.escape(mark)}\w.*?{closer}"
    for found in re.finditer(rf"(?i){nested}|({closer})(?!\](?<=\]\]\])|{naming})", rest):
        if found[1]:
            return (
                before
                + _blank(opener)
                + rest[: found.start()]
                + _blank(found)
                + rest[found.end() :]
            )
    return text


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def third_person(verb: str) -> str:
    """`blasts`, `punches`, `flies`, `powers up`."""
    word, space, rest = verb.partition(" ")
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies{space}{rest}"
    return f"{word}{'es' if word.endswith(('s', 'x', 'z', 'ch', 'sh', 'o')) else 's'}{space}{rest}"
