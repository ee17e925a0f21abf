"""A hint: the master's move, and one sentence of why."""

from fractions import Fraction

from dantian.core.bot_hooks import AnyTactics, Move, tactics_of
from dantian.core.game import AnyGame
from dantian.core.numbers import shown
from dantian.core.panels import Note, Panel, Suggestion
from dantian.core.refusal import Illegal, NotPermitted
from dantian.core.rules import SEATS
from dantian.core.seats import Seat
from dantian.core.sentences import listed, spell
from dantian.core.state import AnyState, Sheet
from dantian.core.view import AnyView
from dantian.language.lines import Line
from dantian.table.bots.players import PLAYERS, owes, own_view
from dantian.table.bots.search import Choice
from dantian.table.commands.autoplay import HINTS

_FIGURES = 2
"""The most that are told of one move."""


def hint(game: AnyGame, state: AnyState, seat: Seat, me: Sheet) -> Panel:
    tactics = tactics_of(game)
    if not seat.plays(me):
        raise NotPermitted(SEATS, "{} is not your character.", me).hint("Ask for your own.")
    if not state.rules.hints:
        raise Illegal(HINTS, "Hints are off at this table.").hint("The GM can say: rule hints on")
    if not is_fighting(tactics, state, me):
        return Panel("Hint", (Note(f"{me.name} is in no fight."),))
    view = own_view(game, state, me)
    choices = PLAYERS["master"].choices(view, me) if owes(game, state, me) else []
    if not choices:
        return Panel("Hint", (Note(f"{me.name} has nothing to decide until others have moved."),))
    move = choices[0].move
    told = Suggestion(words_of(move), str(Line(me.name, move)), _why(view, me, choices))
    return Panel("Hint", (told,), f"for {me.name}")


def is_fighting(tactics: AnyTactics, state: AnyState, me: Sheet) -> bool:
    """Whether to fight at all, as on a challenge, is not the computer's to say."""
    return tactics.round(state, me) is not None or tactics.answering(me)


def words_of(move: Move) -> str:
    return str(Line(None, move))


def changes(view: AnyView, after: AnyState) -> list[str]:
    """Such as `Mara's stamina at 3,700 (from 4,000)`."""
    return [
        f"{view.name(id_)}'s {label} at {shown(value)} (from {shown(old)})"
        for id_, label, old, value in _differences(view, view.state, after)
    ]


def _drawback(view: AnyView, side: str, best: AnyState, other: AnyState) -> str:
    """A figure in which a side is worse off after another move than after the best."""
    tactics = tactics_of(view.game)
    for id_, label, old, value in _differences(view, best, other):
        wants_more = (tactics.side(best.cast[id_]) == side) != tactics.is_harm(label)
        if (value < old) == wants_more:
            return f"{view.name(id_)}'s {label} at {shown(value)} (not {shown(old)})"
    return ""


def _differences(
    view: AnyView, before: AnyState, after: AnyState
) -> list[tuple[str, str, int | Fraction, int | Fraction]]:
    """Whose figure, which, and its two values: of those that are known, the most telling first."""
    figures, found = tactics_of(view.game).figures, []
    for id_ in (id_ for id_ in before.cast if id_ in after.cast and view.knows(id_)):
        was, now = (figures(state, state.cast[id_]) for state in (before, after))
        for place, label in enumerate({**now, **was}):
            if (old := was.get(label, 0)) != (value := now.get(label, 0)):
                found.append((place, (id_, label, old, value)))
    return [difference for _, difference in sorted(found, key=lambda each: each[0])]


def _why(view: AnyView, me: Sheet, choices: list[Choice]) -> str:
    """What the best move leads to, beside the likeliest other that is plainly worse."""
    best, *others = choices
    if not others:
        return "It is the one move that is worth making here."
    if best.outcome is None:
        return "The dice decide, but no other move did as well on trial throws."
    if beaten := _beaten(view, me, best.outcome):
        return f"It defeats {beaten}{_given(me, best)}."
    ours = spell(listed(changes(view, best.outcome)[:_FIGURES]))
    tactics = tactics_of(view.game)
    spared = spell(listed([*tactics.figures(view.state, me)][:_FIGURES], "or"))
    told = f"It leaves {ours}{_given(me, best)}" if ours else f"It costs no {spared}"
    if best.wins and not view.keeps_secrets:
        return f"{told}, and wins against every answer that was tried."
    # One who was summoned may be gone from the outcome.
    side = tactics.side(tactics.imagine(view.guessed(), me, ()).cast[me.id])
    worth = tactics.evaluate(best.outcome, side)
    for other in others:
        if not other.outcome or tactics.evaluate(other.outcome, side) >= worth:
            continue
        if instead := _drawback(view, side, best.outcome, other.outcome):
            return f"{told}; “{words_of(other.move)}” would leave {instead}."
    return f"{told}, and does best over the moves that follow."


def _beaten(view: AnyView, me: Sheet, after: AnyState) -> str:
    tactics = tactics_of(view.game)
    known = (foe for foe in tactics.foes(view.state, me) if view.knows(foe.id))
    stood = (foe for foe in known if tactics.standing(foe) and foe.id in after.cast)
    return spell(listed([foe.name for foe in stood if not tactics.standing(after.cast[foe.id])]))


def _given(me: Sheet, choice: Choice) -> str:
    """The replies that its figures count on."""
    firsts: dict[str | None, Line] = {}
    for reply in choice.replies:
        firsts.setdefault(reply.speaker, reply)
    told = [
        f"{'you go on with' if who == me.name else f'{who} answers'} “{words_of(reply.commands)}”"
        for who, reply in firsts.items()
    ]
    return f", if {spell(listed(told[:_FIGURES]))}" if told else ""
