"""A state machine that plays any game with random legal and illegal lines."""

import json
import re

from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from dantian import GM, SPECTATOR, Refusal, Seat, Table
from dantian.table.log import stored
from dantian.table.log.entry import MemoryLog
from tests.support import hasty_master

PLAYER = Seat("player", "Guest")
COMMON_LINES = [
    "bench {a}", "enter {a}", "remove {a}", "hide {a}", "hide {a} figures", "reveal {a}", "veto",
    "veto {a}", "undo", "assign {a} to Guest", "show {a}", "show", "{a}: say Hah!",
    "{a}: whisper {b} Psst.", "narrate Rain.", "roll 2d6+{n}", "amend line {n} to bench {a}",
    "amend line {n} and strike to hide {a}",
]  # fmt: skip


def refusal_of(ask, *arguments, **options):
    try:
        ask(*arguments, **options)
    except Refusal as refusal:
        return refusal
    return None


class TableMachine(RuleBasedStateMachine):
    """`setups` are scripts to start from. In `lines`, {a} and {b} are names and {n} a number."""

    game: str
    setups: list[str]
    lines: list[str]

    @initialize(data=st.data(), seed=st.integers(0, 999))
    def set_up(self, data, seed):
        self.log = MemoryLog()
        self.table = Table(self.game, seed=seed, log=self.log)
        for line in data.draw(st.sampled_from(self.setups)).splitlines():
            self.table.play(line)
        self.replayed = {0: self.table.game.blank_state()}

    def names(self):
        return [sheet.name for sheet in self.table.state.cast.values()]

    def play(self, line, seat):
        """Previews a line and plays it. Gives its refusal, if any."""
        note(f"{seat}> {line}")
        before, version = self.table.state, self.table.version
        foreseen = refusal_of(self.table.preview, line, seat, odds=False)
        assert (self.table.state, self.table.version) == (before, version)
        if refusal := refusal_of(self.table.play, line, seat):
            assert (self.table.state, self.table.version) == (before, version)
            return refusal
        assert not foreseen, f"refused only in its preview: {foreseen}"
        said = self.log.entry(self.table.version)
        if self.table.version > version and said.kind not in ("undo", "talk"):
            after = self.table.state
            self.table.play("undo")
            assert self.table.state == before
            self.restore(after, said)
        return None

    def restore(self, state, entry):
        """Logs an undone entry again, so that play goes on from it with the same dice."""
        number = self.table.version + 1
        self.log.append(entry._replace(number=number), state)

    @rule(data=st.data(), count=st.integers(1, 5))
    def offered_lines(self, data, count):
        for _ in range(count):
            owing = [prompt.character for prompt in self.table.prompts()]
            on_stage = [sheet.name for sheet in self.table.state.on_stage()]
            who = data.draw(st.sampled_from([*owing[:1] * 6, *owing, *on_stage, None]))
            if options := self.table.options(who, seat := self.seat_of(who)):
                self.take(data, data.draw(st.sampled_from(options)), seat)

    def seat_of(self, name):
        sheets = self.table.state.cast.values()
        return PLAYER if any(s.name == name and PLAYER.plays(s) for s in sheets) else GM

    def take(self, data, option, seat):
        """An open move is played, whichever of its choices are picked. A closed one is refused."""
        assert str(self.table.read(option.line, seat)) == option.line
        if option.closed:
            assert str(self.play(option.line, seat)) == str(option.closed)
            return
        values = {field.name: self.pick(data, field) for field in option.inputs}
        line = self.table.compose(option.character, option.verb, values, seat)
        refusal = self.play(data.draw(st.sampled_from([line, option.line])), seat)
        assert not refusal, f"offered, and then: {refusal}"

    def pick(self, data, field):
        if field.span:
            return data.draw(st.sampled_from(field.span))
        if field.offered and field.choices:
            return data.draw(st.sampled_from(field.choices))
        return field.values

    @rule(data=st.data(), seat=st.sampled_from([GM, GM, GM, PLAYER]))
    def any_line(self, data, seat):
        names = st.sampled_from(self.names() or ["Nobody"])
        template = data.draw(st.sampled_from(self.lines * 2 + COMMON_LINES))
        number = data.draw(st.sampled_from([0, 1, 2, 3, 5, 10, 25, 60, 400, 5000]))
        line = template.format(a=data.draw(names), b=data.draw(names), n=number)
        if not refusal_of(self.table.read, line):
            said = self.table.read(line)
            assert self.table.read(str(said)) == said
            self.play(line, seat)

    @invariant()
    def nothing_is_negative(self):
        for name in self.names():
            for field in self.table.game.fields:
                try:
                    value = self.table.value(name, field.name) if field.kind != "chance" else 0
                except Refusal:
                    continue
                assert isinstance(value, str) or value >= 0, (name, field.name)

    @invariant()
    def the_stored_events_replay_to_the_same_state(self):
        game = self.table.game
        for entry in self.log.entries(max(self.replayed), None):
            loaded = stored.load_entry(json.loads(json.dumps(stored.dump_entry(entry))), game)
            assert loaded == entry
            self.replayed[entry.number] = loaded.apply(self.replayed[loaded.base])
        assert self.replayed[self.table.version] == self.table.state

    @invariant()
    def whoever_owes_a_decision_can_make_one(self):
        for prompt in self.table.prompts()[:1]:
            assert any(not option.closed for option in self.table.options(prompt.character)), prompt

    def teardown(self):
        if not hasattr(self, "table"):
            return
        state, table = self.table.state, self.table
        assert (
            stored.load_state(json.loads(json.dumps(stored.dump_state(state))), table.game) == state
        )
        for seat in (PLAYER, SPECTATOR):
            seen = [
                *table.log(seat),
                *table.panels(seat),
                *table.prompts(seat),
                table.play("show", seat),
            ]
            for sheet in state.cast.values():
                if sheet.hidden != "everything" or seat.plays(sheet):
                    seen.append(table.play(f"show {sheet.name}", seat))
                if seat.plays(sheet):
                    seen.extend(option.to_json() for option in table.options(sheet.name, seat))
            # A player's own lines stay as they typed them.
            text = "\n".join(
                repr(item)
                for item in seen
                if getattr(item, "seat", "") != seat.name or not seat.name
            )
            for sheet in state.cast.values():
                if sheet.hidden == "everything" and not seat.plays(sheet):
                    assert not re.search(rf"{re.escape(sheet.name)}(?![0-9])", text)


def run_machine(game, setups, lines):
    machine = type("Machine", (TableMachine,), {"game": game, "setups": setups, "lines": lines})
    examples = settings().max_examples * 2 // 5
    with hasty_master():
        run_state_machine_as_test(
            machine, settings=settings(max_examples=examples, stateful_step_count=30)
        )
