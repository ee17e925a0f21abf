"""Reading the parts of one command: as its form spells them, or else as people type them."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial
from typing import Any

from dantian.core import names
from dantian.core.amounts import AMOUNT
from dantian.core.refusal import Ambiguous, Refusal, Unreadable
from dantian.core.rules import LANGUAGE
from dantian.core.sentences import listed
from dantian.language import slots, word_slots
from dantian.language.cursor import Cursor
from dantian.language.forms import Blank, Form
from dantian.language.habits import HASHTAG, LITTLE_WORDS, MOST_PASSED_OVER, SENTENCE_ENDS, UNITS
from dantian.language.slots import MISS

_SIGNED = re.compile(r"[-+]\.?[0-9]")


class Stuck(Unreadable):
    """An unreadable line, with the words that would have fitted. Completion feeds on these."""

    fitting: Sequence[str] = ()


def stuck(cursor: Cursor, expected: Sequence[str], fitting: Iterable[str], usage: str) -> Stuck:
    """The refusal for a line that cannot be read on from `cursor`."""
    words, expected = [word[:40] for word in cursor.words(2)], list(dict.fromkeys(expected))
    found = f'"{words[0] if words else cursor.text[cursor.at : cursor.at + 1]}"'
    refusal = Stuck(
        LANGUAGE,
        "Expected {}, found {}.",
        listed([*expected[:7], "another part"] if len(expected) > 8 else expected, "or"),
        "the end" if cursor.ended else found,
    )
    refusal.position, refusal.fitting = cursor.at + 1, tuple(fitting)
    if words and _SIGNED.match(words[0]):
        advice = "No amount is negative." if words[0][0] == "-" else "Give the whole amount."
        return refusal.hint("{} Only set takes a change by so much.", advice)
    if word_slots.Character.expects in expected and names.whole(words, cursor.scope.crowds):
        return refusal.hint("That stands for several. Name one of them.")
    if words and "\0" not in cursor.text:
        others = [
            word for word in refusal.fitting if not any(map(partial(names.same, word), words))
        ]
        usage = names.did_you_mean(words[0], refusal.fitting) or names.did_you_mean(
            " ".join(words), others, usage
        )
    return refusal.hint("{}", usage)


def read_parts(form: Form, cursor: Cursor) -> Any:
    """Reads what follows a verb. A loose reading never takes the place of an exact one."""
    cursor.stops, cursor.spaced_thousands = form.stops, not form.has_adjacent_figures
    refusals = []
    for reading in (_Exact, _Loose):
        attempt = copy(cursor)
        try:
            command = reading(form, attempt).read()
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            cursor.follow(attempt)
            return command
    raise max(refusals, key=lambda refusal: refusal.position or 0)


class _Exact:
    def __init__(self, form: Form, cursor: Cursor) -> None:
        self.form, self.cursor = form, cursor
        self.values: dict[str, Any] = {}
        self.placed, self.place = form.placed, 0
        """The parts that have no label, and the next of them."""

    def read(self) -> Any:
        cursor = self.cursor
        while not cursor.ended or self._prose_begins_with_a_hash():
            start = cursor.at
            try:
                if not ((self.values and cursor.take(":")) or self.read_part()):
                    if self._at_remark():
                        break
                    raise self._stuck(self._fitting())
            except Refusal as refusal:
                raise refusal.at(start) from None
        if missing := [b for b in self.form.blanks if b.required and b.name not in self.values]:
            raise self._stuck(missing[:1])
        return self.form.model(**self.values)

    def _prose_begins_with_a_hash(self) -> bool:
        return bool(self.form.prose) and self.cursor.text.startswith("#", self.cursor.at)

    @property
    def due(self) -> Blank | None:
        """The part that must come next, if one must."""
        return next((b for b in self.placed[self.place :][:1] if b.required), None)

    def read_part(self) -> bool:
        if self.due and self._read_placed(self.place):
            return True
        if self._at_known_name():
            return self._read_placed(self.place)
        if self.form.labelled and (blank := self.cursor.keyword(self.form.labelled)):
            self.require_unused(blank)
            self.cursor.take(":")
            if not self.fill(blank):
                raise self._stuck([blank._replace(labels=())])
            return True
        reachable = self._reachable()
        return any(
            not self._is_no_name(self.placed[index]) and self._read_placed(index)
            for index in self._skipped_to(reachable) or reachable
        )

    def _at_known_name(self) -> bool:
        """Whether a known name is next that only begins like a label, as "At Dawn" does."""
        slot = next((blank.slot for blank in self.placed[self.place :]), None)
        probe = copy(self.cursor)
        if not (isinstance(slot, word_slots.Phrase) and probe.skip(self.form.labelled)):
            return False
        return (slot.known_end(self.cursor) or 0) > probe.at

    def _read_placed(self, index: int) -> bool:
        blank = self.placed[index]
        if not self.fill(blank):
            return False
        if blank.is_figure and blank.title not in self.form.stops:
            self.cursor.skip((blank.title,))  # 5 damage, 8 hours
        self.place = index + 1
        return True

    def require_unused(self, blank: Blank) -> None:
        if blank.name in self.values and not blank.many:
            raise Unreadable(LANGUAGE, "{} is given twice.", blank.labels[0]).hint("Give it once.")

    def fill(self, blank: Blank) -> bool:
        start, value = self.cursor.at, blank.slot.read(self.cursor)
        if value is MISS:
            self.cursor.at = start
            return False
        held = self.values.get(blank.name, ())
        self.values[blank.name] = (*held, *slots.items(value)) if blank.many else value
        return True

    def _skipped_to(self, reachable: list[int]) -> list[int]:
        """A later part whose own word is all that is left, which no free name may take."""
        for index in reachable[1:]:
            probe = copy(self.cursor)
            fixed = self.placed[index].slot.keywords
            if probe.skip(fixed) and (probe.ended or probe.skip(self.form.labelled)):
                return [index]
        return []

    def _reachable(self) -> list[int]:
        """The places that could come next: one more of a list, or on to the next required part."""
        placed, place = self.placed, self.place
        reachable = [place - 1] if place and placed[place - 1].many else []
        for index in range(place, len(placed)):
            reachable.append(index)
            if placed[index].required:
                break
        return reachable

    def _is_no_name(self, blank: Blank) -> bool:
        """Whether a remark is next, which an optional part would take for a mistaken name."""
        slot, cursor = blank.slot.one, self.cursor
        is_looked_up = isinstance(slot, word_slots.Phrase) and slot.kind
        if not (is_looked_up or isinstance(slot, word_slots.Character)):
            return False
        tagged = HASHTAG.match(cursor.text, cursor.at) and is_looked_up
        text = cursor.words(1)[0] if tagged else copy(cursor).speech()
        if not text or (blank.required and blank.name not in self.values):
            return False
        known = slot.suggest(cursor.scope)
        is_remark = tagged or text.endswith(SENTENCE_ENDS)
        return bool(is_remark) and not any(names.same(text, name) for name in known)

    def _at_remark(self) -> bool:
        """Whether a remark is next. A part in quotes, or a slip for one, must not pass for one."""
        cursor = self.cursor
        text = copy(cursor).speech()
        if text is None:
            return bool(HASHTAG.match(cursor.text, cursor.at))
        fitting = self._stuck(self._fitting()).fitting
        first = text.split()[0]
        if AMOUNT.match(text) or (names.key(first) in self.form.labelled and text[-1].isdigit()):
            part = text
        elif text.endswith(SENTENCE_ENDS) or not (part := names.nearest(text, fitting, 0.75) or ""):
            return True
        raise Ambiguous(LANGUAGE, '"{}" could be a remark, or a part of the command.', text).hint(
            "Write // {} for the one, or {} with no quotes for the other.", text, part
        )

    def _fitting(self) -> list[Blank]:
        labelled = [] if self.due else [b for b in self.form.blanks if b.labels]
        unused = (blank for blank in labelled if blank.many or blank.name not in self.values)
        return [*(self.placed[index] for index in self._reachable()), *unused]

    def _stuck(self, blanks: Sequence[Blank]) -> Stuck:
        form, scope = self.form, self.cursor.scope
        expected = [f'"{b.labels[0]}"' if b.labels else b.slot.expects for b in blanks]
        fitting = (word for b in blanks for word in b.labels[:1] or b.slot.suggest(scope))
        advice = f"It goes: {form.usage}" if len(form.usage) < 100 else f"See: help {form.verb}"
        return stuck(self.cursor, expected or ["the end of the command"], fitting, advice)


class _Loose(_Exact):
    """Passes over little words and markup, and takes a figure before its label or with none."""

    def read_part(self) -> bool:
        cursor, due = self.cursor, self.due
        if due and isinstance(due.slot.one, word_slots.Phrase | word_slots.Text):
            return super().read_part()
        for _ in range(MOST_PASSED_OVER):
            if names.whole(cursor.typed_words(), cursor.scope.names) and super().read_part():
                return True  # someone is called The Rock
            if not self._pass_over():
                break
        readings = super().read_part, self._read_figure, self._pass_over_unit, self._read_early
        return any(read() for read in readings)

    def _read_early(self) -> bool:
        """`blast 300 at Mara`: the figure that belongs after a name."""
        usual, at = self.placed, self.place
        match usual[at:]:
            case [name, figure, *rest] if name.slot.widget == "character" and not (
                name.many or figure.many or figure.slot.whole_cell
            ):
                self.placed = [*usual[:at], figure, name, *rest]
                if self._read_placed(at):
                    return True
        self.placed = usual
        return False

    def _pass_over_unit(self) -> bool:
        """`300 damage`."""
        before = self.cursor.text[: self.cursor.at].rstrip()
        return before[-1:] in tuple("0123456789%") and self.cursor.skip(UNITS)

    def fill(self, blank: Blank) -> bool:
        for _ in range(MOST_PASSED_OVER):
            if super().fill(blank):
                return True
            if not (blank.labels and self._pass_over()):
                break
        return False

    def _pass_over(self) -> bool:
        """Steps over some markup or a little word, unless the command uses it or ends with it."""
        probe = copy(self.cursor)
        is_used = copy(probe).skip(self.form.stops)
        if is_used or not (probe.unwrap() or probe.skip(LITTLE_WORDS)) or probe.ended:
            return False
        self.cursor.follow(probe)
        return True

    def _read_figure(self) -> bool:
        """`1500 pl`, or a bare `1500` where just one figure must be given."""
        cursor, labelled = self.cursor, self.form.labelled
        after = copy(cursor)
        figure = after.match(AMOUNT)
        if figure is None or self.due:
            return False
        bare = self._only_figure_wanted()
        named = after.keyword(labelled) if "," not in cursor.text[figure.end() : after.at] else None
        has_its_own = AMOUNT.match(after.text, after.at) and after.text[after.at - 2] != ","
        if named and named.is_figure and not (bare and bare is not named and has_its_own):
            self.require_unused(named)
            return super().fill(named) and bool(cursor.keyword(labelled))
        return bare is not None and super().fill(bare)

    def _only_figure_wanted(self) -> Blank | None:
        """The one required figure whose label is nowhere in the command."""
        rest = self.cursor.command_text
        wanted = [
            blank
            for blank in self.form.blanks
            if blank.required and blank.is_figure and blank.labels and blank.name not in self.values
            if not any(re.search(rf"(?i)\b{re.escape(label)}\b", rest) for label in blank.labels)
        ]
        return wanted[0] if len(wanted) == 1 else None
