"""Random play from each player's own seat, with secrets, undo, veto and amend."""

import random
from contextlib import suppress

from dantian import GM, Refusal, Seat

OPENINGS = {
    "ki": """rule dodging rolled
        Ren: join pl 1500, technique Quiet Pond
        Mara: join pl 2k
        Kai: join pl 900
        Tao: join pl 800
        fight Ren, Mara
        fight Kai, Tao""",
    "lone-wolf": """Nuke: join effort 7, boxes 8, aura 20
        Crane: join effort 6, boxes 7
        Moth: join effort 5, boxes 7
        scene action; round; initiative""",
    "ichih": """Yan: join tieh tan 4, dex 4, yin 7, yugen 10
        Fox: join tieh tan 4, dex 4, yin 7, yugen 10
        Yan: plan yin metal 2
        Fox: plan yin lower dexterity 1
        Fox: ritual on Yan""",
}


def seat_of(name):
    return Seat("player", f"{name} fan") if name else GM


def random_play(game, table, play, seed, *, secrets, length=40):
    """Yields the number of each line. `table()` is the table as it stands, and `play` plays."""
    choose = random.Random(seed).choice
    for line in map(str.strip, OPENINGS[game].splitlines()):
        yield play(line, seat_of(line.rpartition(":")[0])).number
    for _ in range(length):
        line, seat = _line(table(), choose)
        if secrets or not any(word in line for word in ("hid", "Quiet Pond", "reveal")):
            with suppress(Refusal):
                if number := play(line, seat).number:
                    yield number


def _line(table, choose):
    cast = {sheet.name: sheet for sheet in table.state.on_stage()}
    owing = [prompt.character for prompt in table.prompts()]
    name, anyone = choose(owing[:2] * 4 + [None, *cast]), choose([*cast, "nobody"])
    seat = Seat("player", cast[name].player) if name and cast[name].player else GM
    moves = [option.line for option in table.options(name, seat) if not option.closed]
    old = choose(table.log()[-5:])
    if moves and choose([True, True, False]):
        return choose(moves), seat
    if choose([True, False, False, False]):
        return "undo", seat
    rare = [
        choose([f"{anyone}: say Round 2!", "narrate It is 4 to 1.", "roll 2d6", "ooc undo?"]),
        choose([f"{anyone}: whisper gm 7", f"edit line {old.number} to Line 3, 9 → 1"]),
        *("undo", "veto", f"veto {anyone}", f"veto line {old.number}"),
        f"amend line {old.number} and strike to {choose([old.line, *moves[:2]])}",
        choose([f"hide {anyone} figures", f"hide {anyone}", f"reveal {anyone}"]),
    ]
    return choose(rare), GM
