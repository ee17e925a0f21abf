"""Undo, veto and amend: each makes an entry that builds on an earlier state."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from dantian.core import limits
from dantian.core.dice import Dice
from dantian.core.events import Restored
from dantian.core.game import AnyGame
from dantian.core.names import EVERYONE
from dantian.core.refusal import Illegal, NotPermitted, Refusal
from dantian.core.rules import Rule
from dantian.core.seats import GM, Seat
from dantian.core.sentences import Step, Value, Words, figure, listed, openly, words
from dantian.core.state import AnyState, Sheet
from dantian.core.view import View
from dantian.language.lines import Line
from dantian.table import permit
from dantian.table.commands.cast import Hide, Reveal
from dantian.table.commands.whole_lines import AMEND, UNDO, VETO, Amend, Veto, WholeLine
from dantian.table.entries import guard, sentence
from dantian.table.grammar import grammar_of, scope_of
from dantian.table.log.entry import OPENING, Entry, Kind, Log, Played
from dantian.table.log.standing import Place, standing, undoable
from dantian.table.revision import Revision, moves_alone


class TakingBack:
    """One seat's undo, veto or amend, of a log that it does not yet change."""

    def __init__(self, game: AnyGame, log: Log, seat: Seat, dice: Dice) -> None:
        self._game, self._log, self._seat, self._dice = game, log, seat, dice
        self._now = log.state(log.version)
        self._steps: list[Step] = []

    def undo(self) -> Entry:
        log, seat = self._log, self._seat

        def is_meant(line: Played) -> bool:
            is_theirs = seat.role == "gm" or line.seat == seat
            return is_theirs and line.number > 0 and not log.entry(line.number).lasting

        place, later = _find(undoable(log), is_meant)
        if place is None and (seat.role == "gm" or not later):
            raise Illegal(UNDO, "There is nothing to undo.")
        target = log.entry(place.line.number) if place else None
        permit.permit_undo(self._game, log, seat, target)
        assert place is not None
        assert target is not None
        base, spared = place.holder.previous, place.holder.revised[: place.kept - 1]
        start = place._replace(kept=len(spared)).state(log) if spared else log.state(base)
        revision = Revision(self._game, start, self._dice)
        revision.lines.extend(spared)
        revision.go_on(later, place.state(log))
        if seat.role != "gm" and not all(log.entry(n).lasting for n in revision.struck):
            raise NotPermitted(UNDO, "Another's line rests on yours.").hint("Ask the GM.")
        self._say(UNDO, "Line {} is taken back.", openly(target.number))
        self._quote(UNDO, target)
        entry = self._entry("undo", UNDO, target, revision, base)
        return entry._replace(previous=base, restores=target.undoes)

    def veto(self, veto: Veto, character: Sheet | None) -> Entry:
        """Of the line of that number, that character's latest, or the latest that the seat may."""

        def is_meant(line: Played) -> bool:
            if veto.line:
                return veto.line in (line.number, *line.replaces)
            if character:
                return line.speaker == character.id
            return line.number > 0 and permit.may_veto(self._seat, line, self._now)

        places = standing(self._log)
        place, later = _find(places, is_meant)
        permit.permit_veto(self._log, self._seat, place.line if place else None, later)
        if place is None:
            raise _out_of_reach(VETO).hint(
                "Name a character, or give a number from the log: veto line 12"
            )
        before, target = next(places), self._log.entry(place.line.number)
        revision = Revision(self._game, before.state(self._log), self._dice)
        revision.go_on(later, place.state(self._log))
        self._say(VETO, "Line {} is vetoed by {}.", openly(target.number), str(self._seat))
        self._quote(VETO, target)
        for first in place.line.replaces[:1]:
            self._say(VETO, "It had taken the place of line {}, so that move goes.", openly(first))
        if reason := veto.reason.removeprefix("because ").rstrip("."):
            self._say(VETO, "The reason: {}.{}", reason, guard(target))
        return self._revision_entry("veto", VETO, target, revision, before)

    def amend(self, amend: Amend, text: str) -> Entry:
        """`text` is the new line, standing at its own column."""
        places = standing(self._log)
        place, later = _find(places, lambda line: amend.line in (line.number, *line.replaces))
        if place is None:
            if amend.line <= self._log.version and self._log.entry(amend.line).kind == "talk":
                raise Illegal(AMEND, "Line {} is no move.", openly(amend.line)).hint(
                    "Its author can change its words: edit line {} to …", str(amend.line)
                )
            raise _out_of_reach(AMEND).hint("Give the number that the log shows beside it.")
        before, old = next(places), place.line
        target = self._log.entry(old.number)
        revision = Revision(self._game, before.state(self._log), self._dice)
        said = self._new_line(text, revision.state, old)
        act = revision.put(
            [said],
            old._replace(
                number=self._log.version + 1,
                seat=GM if said.speaker in (None, EVERYONE) else old.seat,
                replaces=(*old.replaces, old.number),
            ),
        )
        self._say(AMEND, "Line {} is amended.", openly(old.number))
        self._quote(AMEND, target)
        if act:
            revision.lines[0] = revision.lines[0]._replace(speaker=act.speaker)
            self._steps += act.steps
        revision.go_on(later, place.state(self._log))
        if revision.struck and not amend.and_strike:
            number, refusal = next(iter(revision.struck.items()))
            failing = _text_of(self._log.entry(number))
            template = 'Line {}, "{}", would no longer hold. {}'
            raise Illegal(AMEND, template, str(number), failing, refusal.reason).hint(
                "To strike such lines, say: {}", str(Line(None, (amend.but(and_strike=True),)))
            )
        if not (revision.undecided or any(isinstance(c, Hide | Reveal) for c in said.commands)):
            _require_still_hidden(self._now, revision.state)
        entry = self._revision_entry("amend", AMEND, target, revision, before)
        return entry._replace(narration=said.remark)

    def _new_line(self, text: str, state: AnyState, old: Played) -> Line:
        speaker = state.cast.get(old.speaker or "")
        scope = scope_of(View(self._game, state, GM))
        said = moves_alone(grammar_of(self._game).read(text, scope, speaker and speaker.name))
        if not said.commands or isinstance(said.commands[0], WholeLine):
            raise Illegal(AMEND, "The new line must be a move of its own.").hint(
                "To strike a line out, say: veto line {}", str(old.number)
            )
        return said

    def _revision_entry(
        self, kind: Kind, rule: Rule, target: Entry, revision: Revision, before: Place
    ) -> Entry:
        entry = self._entry(kind, rule, target, revision, before.holder.number)
        restored = () if before.is_last else (Restored.of(before.state(self._log)),)
        compared = self._game, self._now, self._now if revision.undecided else revision.state
        told = [Step(rule.id, change, "plain", -1, None) for change in _changes(*compared)]
        told += [Step(rule.id, warning, "flag", -2, None) for warning in _uncovered(*compared)]
        return entry._replace(
            kept=before.kept, events=(*restored, *entry.events), steps=(*entry.steps, *told)
        )

    def _entry(self, kind: Kind, rule: Rule, target: Entry, revision: Revision, base: int) -> Entry:
        log = self._log
        if revision.struck:
            numbers = listed(map(openly, revision.struck))
            self._say(rule, "What came of it goes too: line {}.", numbers)
        for number, steps in revision.reworked.items():
            self._say(rule, "Line {} needs new dice.{}", openly(number), guard(log.entry(number)))
            self._steps += steps
        if revision.undecided:
            self._say(rule, "New dice are needed, and they decide the rest.")
        concerned = (target, *map(log.entry, (*revision.struck, *revision.reworked)))
        return Entry(
            number=log.version + 1,
            kind=kind,
            seat=self._seat,
            text="",
            speaker=None,
            events=tuple(revision.rolled),
            steps=tuple(self._steps),
            base=base,
            previous=log.entry(log.version).head,
            undoes=(target.number, *revision.struck),
            secret=tuple(sorted({id_ for entry in concerned for id_ in entry.secret})),
            revised=tuple(map(self._without_old_working, revision.lines)),
        )

    def _without_old_working(self, line: Played) -> Played:
        is_new = line.replaces or (line.number and line.steps != self._log.entry(line.number).steps)
        return line if is_new else line._replace(steps=())

    def _say(self, rule: Rule, template: str, *values: Value) -> None:
        self._steps.append(sentence(rule, template, *values))

    def _quote(self, rule: Rule, entry: Entry) -> None:
        self._say(rule, 'It was "{}".{}', _text_of(entry), guard(entry))


def _find(
    places: Iterator[Place], is_meant: Callable[[Played], bool]
) -> tuple[Place | None, Sequence[Played]]:
    """The latest line that is meant, and those after it in the order of play."""
    later: list[Played] = []
    for place in islice(places, limits.REACH):
        if place.holder.number == OPENING:
            break
        if is_meant(line := place.line):
            return place, later[::-1]
        later.append(line)
    return None, later


def _require_still_hidden(now: AnyState, then: AnyState) -> None:
    """A secret cannot be taken back, and `; hide` is easily left off a line that is typed again."""
    for id_, sheet in then.cast.items():
        if sheet.hidden == "nothing" and now.cast.get(id_, sheet).hidden != "nothing":
            raise Illegal(AMEND, "That would uncover {}.", sheet).hint(
                "Keep the hiding in the new line, or first say: reveal {}", sheet
            )


def _uncovered(game: AnyGame, old: AnyState, new: AnyState) -> Iterator[Words]:
    """A game's own way of hiding falls with its line, so a preview must say so."""
    for id_, sheet in new.cast.items():
        was_masked = game.public_fields(old.cast.get(id_, sheet)) is not None
        if was_masked and game.public_fields(sheet) is None:
            yield words("That uncovers {}'s figures.", sheet)


def _out_of_reach(rule: Rule) -> Illegal:
    return Illegal(rule, "No such line stands among the last {}.", openly(limits.REACH))


def _text_of(entry: Entry) -> str:
    return entry.text.replace("\n", " / ")[:200]


def _changes(game: AnyGame, old: AnyState, new: AnyState) -> Iterator[Words]:
    """How the characters differ from those of a moment ago."""
    stored = [field for field in game.fields if field.write or field.kind == "word"]
    for id_, sheet in new.cast.items():
        before = old.cast.get(id_, sheet)
        for field in stored if before != sheet else ():
            try:
                was, now = field.read(old, before), field.read(new, sheet)
            except Refusal:  # it has no value in one of them
                continue
            if was != now:
                pair = (figure(sheet, field.name, "none" if v == "" else v) for v in (was, now))
                yield words("{}'s {} {} → {}.", sheet, field.name, *pair)
