"""Finding a character, or a likely word, from what someone typed."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import count

from dantian.core import limits
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import NAMES, Rule
from dantian.core.sentences import listed

EVERYONE = "all"


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


@lru_cache(maxsize=4096)
def _loose_words(name: str) -> tuple[str, ...]:
    """The words of a name without the accents and marks that are awkward on a phone."""
    letters = unicodedata.normalize("NFD", key(name))
    plain = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return tuple(word.strip("#\"'(),.:;") or word for word in plain.split())


def _fits(typed: tuple[str, ...], name: tuple[str, ...]) -> bool:
    *first, last = typed
    for start in range(len(name) - len(first)):
        word = name[start + len(first)]
        # A number must match whole, or `blast Android 1` would swallow its amount.
        if (word == last if last[0].isdigit() else word.startswith(last)) and (
            list(name[start : start + len(first)]) == first
        ):
            return True
    return False


@lru_cache(maxsize=64)
def _index(names: tuple[str, ...]) -> tuple[dict[str, str], int]:
    longest = max((len(name.split()) for name in names), default=0)
    return {key(name): name for name in names}, longest


def find(words: Sequence[str], names: tuple[str, ...]) -> tuple[str, int] | None:
    """The name that the first of `words` stand for, and how many words that took."""
    if found := whole(words, names):
        return found
    for size in range(min(len(words), _index(names)[1]), 0, -1):
        if name := _by_part(" ".join(words[:size]), names):
            return name, size
    return None


def whole(words: Sequence[str], names: tuple[str, ...]) -> tuple[str, int] | None:
    """As `find`, for a name that is typed in full."""
    full, longest = _index(names)
    for size in range(min(len(words), longest), 0, -1):
        if name := full.get(key(" ".join(words[:size]))):
            return name, size
    return None


def find_crowd(
    words: Sequence[str], names: tuple[str, ...], crowds: tuple[str, ...]
) -> tuple[str, int] | None:
    """As `find`, for a team or the like. It is typed in full, and a character's name wins."""
    spelt_out = (f"{EVERYONE} {crowd}" for crowd in crowds if crowd != EVERYONE)
    found = whole(words, (*crowds, *spelt_out))
    try:
        rival = found and find(words, names)
    except Ambiguous:
        return found
    return None if found and rival and rival[1] >= found[1] else found


@lru_cache(maxsize=256)
def _by_part(part: str, names: tuple[str, ...]) -> str | None:
    typed = _loose_words(part)
    fitting = [name for name in names if typed and _fits(typed, _loose_words(name))]
    if len(fitting) > 1:
        raise Ambiguous(NAMES, '"{}" could be {}.', part, listed(fitting[:8], "or")).hint(
            "Type more of the name."
        )
    return fitting[0] if fitting else None


def free_name(name: str, taken: Iterable[str]) -> str:
    """The first numbered form of `name` that nobody has."""
    keys = {key(other) for other in taken}
    numbered = (f"{name[: limits.NAME - 5].rstrip()} #{number}" for number in count(2))
    return next(candidate for candidate in numbered if key(candidate) not in keys)


def unused(name: str, taken: Collection[str]) -> str:
    return free_name(name, taken) if key(name) in map(key, taken) else name


def nearest(word: str, candidates: Iterable[str], likeness: float = 0.6) -> str | None:
    """The candidate that `word` is most likely a slip for."""
    from difflib import get_close_matches  # only a failed line pays for the import

    keyed = {key(candidate): candidate for candidate in candidates}
    close = get_close_matches(key(word[: limits.NAME]), keyed, n=1, cutoff=likeness)
    return keyed[close[0]] if close else None


def did_you_mean(word: str, candidates: Iterable[str], otherwise: str = "") -> str:
    """A way out for an unknown word. If the word is known after all, the fault lies elsewhere."""
    close = nearest(word, candidates)
    return f'Did you mean "{close}"?' if close and not same(word, close) else otherwise


def same(one: str, other: str) -> bool:
    """Whether two texts differ only in case, or in the quotes or the colon round them."""
    return key(one).strip('":') == key(other).strip('":')


def no_such(rule: Rule, what: str, name: str, known: Collection[str], advice: str = "") -> Refusal:
    """With no `advice`, its way out lists the `known` names."""
    way_out = did_you_mean(name, known, advice or f"There are: {', '.join(known)}.")
    return Unreadable(rule, 'There is no {} called "{}".', what, name[:40]).hint("{}", way_out)
