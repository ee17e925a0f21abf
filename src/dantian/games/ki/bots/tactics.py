"""Ki, as the search sees it."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from dantian.games.ki.bots import candidates, evaluation
from dantian.games.ki.house_rules import KiRules
from dantian.games.ki.rules import figures
from dantian.games.ki.state import ZERO, Arena, Fighter, KiState
from dantian.kit import Bar, Tactics

_ANSWERING = (
    "Answer first. A block costs stamina, and you have three dodges; both use this post's budget. "
    "If you take the hit, you keep the whole post."
)
_POSTS = (
    "Whoever is less hurt after {} posts each wins. You can attack, charge or wait.",
    "A post is worth 30% of your PL, paid in stamina. Not sure what to do? Ask for a hint.",
    "A charge grows past what a block can stop, but a solid hit breaks it.",
    "That is all you need. Undo takes a line back, and a hint is always there.",
)


class KiTactics(Tactics[Fighter, Arena, KiRules]):
    practice = (
        "preset contest",
        "Ren: join pl 1500, technique Sun Spear, technique Spring Rain",
        "Mara: join pl 1500, technique Rust Palm, technique Furnace Heart",
        "autoplay Mara {level}",
        "narrate Dawn in the training yard. Mara rolls her shoulders, bows, and waits.",
        "fight",
    )
    candidates = staticmethod(candidates.candidates)
    evaluate = staticmethod(evaluation.evaluate)
    promise = staticmethod(evaluation.promise)

    def foes(self, state: KiState, me: Fighter) -> Iterable[Fighter]:
        bout = state.board.bout_of(me)
        return [f for f in state.on_stage() if bout and f.id in bout.order and f.side != me.side]

    def standing(self, sheet: Fighter) -> bool:
        return sheet.standing

    def round(self, state: KiState, me: Fighter) -> int | None:
        bout = state.board.bout_of(me)
        return bout.round if bout else None

    def is_decided(self, state: KiState, me: Fighter) -> bool:
        return not state.board.bout_of(me) and any(me.id in r.fighters for r in state.board.results)

    def imagine(self, state: KiState, me: Fighter, foes: Collection[str]) -> KiState:
        """Only the fighter's own bout, in which nobody makes a dodge that would be flagged."""
        bout, rules = state.board.bout_of(me), state.rules
        ids = [id_ for id_ in (bout.order if bout else [me.id]) if id_ in state.cast]
        cast = {
            fighter.id: fighter.but(effects=tuple([e for e in fighter.effects if e.owner in ids]))
            for fighter in map(state.cast.__getitem__, ids)
        }
        if bout:
            waiting = tuple([id_ for id_ in bout.waiting if id_ in cast]) or tuple(ids)
            bout = bout.but(fighters=tuple(ids), order=tuple(ids), waiting=waiting)
        if rules.dodging == "flagged":
            rules = rules.but(dodging="strict")
        board = state.board.but(bouts=(bout,) if bout else (), results=())
        return state._replace(cast=cast, board=board, rules=rules)

    def side(self, sheet: Fighter) -> str:
        return sheet.side

    def answering(self, me: Fighter) -> bool:
        return bool(me.incoming)

    def figures(self, state: KiState, sheet: Fighter) -> dict[str, int | Fraction]:
        return {
            "durability": sheet.durability,
            "stamina": sheet.stamina,
            "charge": sheet.charge.amount if sheet.charge else ZERO,
            "PL": figures.pl(sheet),
        }

    def reserves(self, state: KiState, sheet: Fighter) -> Iterable[Bar]:
        return (
            Bar("Durability", sheet.durability, figures.full(state.rules, sheet, "durability")),
            Bar("Stamina", sheet.stamina, figures.full(state.rules, sheet, "stamina")),
        )

    def coach(self, state: KiState, me: Fighter) -> str:
        fought = me.wins + me.losses + me.draws
        if self.is_decided(state, me):
            return "" if fought > 1 else "That was the bout. Review it, to see what decided it."
        limit = state.rules.post_limit  # without one it is no contest, and the advice is untrue
        round_ = 0 if fought or not limit else self.round(state, me) or 0
        if me.incoming and 0 < round_ <= len(_POSTS):
            return _ANSWERING
        if me.post.did and 0 < round_ <= len(_POSTS):
            return "This post has begun. Attack with what is left of its budget, if any, or end it."
        return dict(enumerate(_POSTS, 1)).get(round_, "").format(limit)
