"""`master` against the exact solver: it never lets a won or drawn ending slip."""

from collections import Counter
from random import Random

from tests.bots import ki_solver
from tests.support import Play

ENDINGS = 60


def outlook(table, name):
    """What the ending is worth to that fighter, by the solver."""
    state = table.state
    if not state.board.bouts:
        return table.value(name, "wins") - table.value(name, "losses")
    (bout,) = state.board.bouts
    me, foe = sorted(state.cast.values(), key=lambda fighter: fighter.id != bout.waiting[0])
    posts = max(0, 2 * (state.rules.post_limit - bout.round) + len(bout.waiting))

    def small(fighter):
        return ki_solver.Fighter(
            int(fighter.durability * 100),
            int(fighter.stamina * 100),
            state.rules.dodge_limit - fighter.dodges,
            int(fighter.charge.amount * 100) if fighter.charge else 0,
            bool(fighter.charge and fighter.charge.paused),
            tuple(int(attack.amount * 100) for attack in fighter.incoming),
            int(fighter.post.used * 100),
        )

    return ki_solver.value(small(me), small(foe), posts) * (1 if me.name == name else -1)


def ending(random):
    lines = [*ki_solver.RULES, f"rule dodge-limit {random.randint(0, 1)}"]
    lines += [
        f"rule post-limit {random.randint(1, 2)}",
        "Ren: join pl 1",
        "Mara: join pl 1",
        "fight",
    ]
    middle = random.randint(2, 7)
    for name in ("Ren", "Mara"):
        durability, stamina = middle + random.randint(-1, 1), random.randint(1, 9)
        lines.append(f"set {name}: durability 0.0{durability}, stamina 0.0{stamina}")
    return Play("ki", "\n".join(lines)).table


def test_a_won_or_drawn_ending_is_kept():
    met = Counter()
    for number in range(ENDINGS):
        table, expert = ending(Random(number)), ("Ren", "Mara")[number % 2]
        while table.state.board.bouts:
            mover = table.view().named(table.prompts()[0].character)
            before = outlook(table, mover.name)
            level = "master" if mover.name == expert else "novice"
            table.play(table.computer.line_for(mover, level))
            after = outlook(table, mover.name)
            assert after <= before, "the referee allows what the solver does not know"
            assert after == before or level == "novice", (number, table.log()[-1].line)
            met[level, before, after] += 1
    # The endings are worth the test: there is much to keep, and a weaker player loses some of it.
    assert min(met["master", 1, 1], met["master", 0, 0]) >= 10
    assert any(before > after for _, before, after in met)
