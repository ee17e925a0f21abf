"""What a preview adds: how an attack might be answered, and what a charge would yield."""

from collections.abc import Iterator
from math import ceil

from dantian.games.ki.odds import blows, panels
from dantian.games.ki.rules import answers, attacks, barriers, charging
from dantian.games.ki.state import Fighter, KiAct, KiView
from dantian.games.ki.techniques import DAMAGING
from dantian.kit import Command, Fact, Illegal, Panel, counted, shown, suppose


def preview(view: KiView, sheet: Fighter, command: Command) -> Iterator[Panel]:
    """The odds of a command that is about to be decided, and may yet be refused."""
    is_attack = isinstance(command, attacks.Adjustable | charging.ChargeUp)
    if not is_attack or not (after := blows.tried(view, sheet, command)):
        return
    technique = after.me.charge.technique if after.me.charge else None
    if isinstance(command, charging.ChargeUp) and (not technique or technique.kind in DAMAGING):
        yield panels.yields(view, sheet, technique)
    for before in view.state.cast.values():
        foe = after.state.cast[before.id]
        hit = foe.incoming[len(before.incoming) :]
        if hit and hit[0].damages and view.knows(foe.id):
            earlier = [answers.Take()] * (len(foe.incoming) - 1)
            yield _answers(suppose(after.view, foe, *earlier))


def _answers(act: KiAct) -> Panel:
    view, foe = act.view, act.me
    taken = Fact(f"If {foe.name} takes it", _outcome(view, foe, answers.Take()))
    blocked = Fact(f"If {foe.name} blocks", _outcome(view, foe, answers.Block()))
    dodged = panels.dodging(view, foe, foe.incoming[0].speed)
    return Panel(f"Against {foe.name}", (taken, blocked, *dodged))


def _outcome(view: KiView, foe: Fighter, answer: Command) -> str:
    try:
        after = suppose(view, foe, answer).me
    except Illegal as refusal:
        return f"not allowed. {refusal.reason}"
    if not after.durability:
        return "a knock-out"
    lands, spent = foe.durability - after.durability, foe.stamina - after.stamina
    held = barriers.strength(foe) - barriers.strength(after)
    new = [e for e in after.effects if e not in foe.effects and e.figure != "barrier"]
    burns = [e for e in new if e.figure == "burn"]
    is_steady = lands and not (held or burns)  # or the next blow would come to something else
    told = (
        f"{shown(lands)} lands" if lands else "nothing lands",
        held and f"the barrier takes {shown(held)}",
        spent and f"it costs them {shown(spent)} stamina",
        *(
            f"it burns for {shown(e.amount)} a post, for {counted(e.posts or 1, 'post')}"
            for e in burns
        ),
        *(f"it weakens their {e.figure}" for e in new if e.figure != "burn"),
        is_steady and f"{ceil(after.durability / lands):,} more like it to a knock-out",
    )
    return "; ".join(str(piece) for piece in told if piece)
