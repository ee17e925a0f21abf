"""Lone Wolf, as the search sees it."""

from collections.abc import Collection, Iterable
from fractions import Fraction

from dantian.games.lone_wolf.bots import candidates, evaluation
from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import figures
from dantian.games.lone_wolf.state import Blow, Fighter, Scene, WolfState
from dantian.kit import Bar, Tactics

_DUELLIST = "degree 2, effort 7, focus 2, chakra 2, pool 3, recovery 3, boxes 4, aura 10"
_GUIDED_ROUNDS = 2


class WolfTactics(Tactics[Fighter, Scene, WolfRules]):
    practice = (
        f"Nuke: join {_DUELLIST}, technique Falling Mountain, technique Willow Bends",
        f"Viper: join {_DUELLIST}, technique Ember Fist, technique Willow Bends",
        "rule mooks {level}",
        "autoplay Viper {level}",
        "narrate The bridge is one plank wide, and Viper will not step aside.",
        "scene action; round; initiative",
    )
    candidates = staticmethod(candidates.candidates)

    def __init__(self) -> None:
        self._judge = evaluation.Judge()

    def evaluate(self, state: WolfState, side: str) -> float:
        return self._judge.evaluate(state, side)

    def foes(self, state: WolfState, me: Fighter) -> Iterable[Fighter]:
        """Those with no team are one side. With no teams at all, it is people against the rest."""
        others = [fighter for fighter in state.on_stage() if fighter.id != me.id]
        if me.team or any(fighter.team for fighter in others):
            return [f for f in others if f.team.casefold() != me.team.casefold()]
        return [f for f in others if _unmanned(f) != _unmanned(me)] or others

    def standing(self, sheet: Fighter) -> bool:
        return sheet.standing

    def round(self, state: WolfState, me: Fighter) -> int | None:
        return state.board.round if state.board.action and not me.benched else None

    def is_decided(self, state: WolfState, me: Fighter) -> bool:
        foes = {foe.id for foe in self.foes(state, me)}
        camps = {fighter.id in foes for fighter in state.on_stage() if fighter.standing}
        return bool(state.board.round and foes) and len(camps) < 2

    def imagine(self, state: WolfState, me: Fighter, foes: Collection[str]) -> WolfState:
        """Two teams, in which the blow of someone unseen is the world's."""
        stage = {fighter.id: fighter for fighter in state.on_stage()}

        def seen(blows: Iterable[Blow]) -> tuple[Blow, ...]:
            return tuple([b if b.dealer in stage else b.but(dealer=None) for b in blows])

        cast = {
            id_: fighter.but(
                team="them" if id_ in foes else "us",
                incoming=seen(fighter.incoming),
                damage=seen(fighter.damage),
                wounds=seen(fighter.wounds),
            )
            for id_, fighter in stage.items()
        }
        return state._replace(cast=cast)

    def side(self, sheet: Fighter) -> str:
        return sheet.side

    def answering(self, me: Fighter) -> bool:
        return bool(me.incoming or me.damage or not me.rolled)

    def figures(self, state: WolfState, sheet: Fighter) -> dict[str, int | Fraction]:
        return {
            "Health": sheet.health,
            "Aura": sheet.aura,
            "Prana": sheet.prana,
            "Effort": figures.effort(state.rules, figures.as_chosen(state.rules, sheet)),
            "held dice": len(sheet.held),
            "dice in hand": len(sheet.dice),
            **{f"{imbalance.label} Rank": imbalance.rank for imbalance in sheet.imbalances},
        }

    def is_harm(self, figure: str) -> bool:
        return figure.endswith(" Rank")

    def reserves(self, state: WolfState, sheet: Fighter) -> Iterable[Bar]:
        left = sheet.health + sheet.aura if sheet.standing else 0
        full = figures.full_health(state.rules, sheet) + sheet.full_aura
        return (Bar("Health and Aura", left, full),)

    def coach(self, state: WolfState, me: Fighter) -> str:
        scene, cast = state.board, state.cast.values()
        if self.is_decided(state, me):
            return "That was the duel. Review it, to see what decided it."
        moments = {
            "What got through is damage. Absorb it: Aura goes first, then Health.": me.damage,
            "Roll your Effort. Equal faces form a Set: three 7s are 37.": (
                scene.in_round and not me.rolled
            ),
            "Meet the attack with a Set. What you spend now cannot attack.": me.incoming,
            "You emptied a Health box, so you name the wound.": any(f.wounds for f in cast),
            "Pick a penalty for each wound that you bear.": scene.choosing,
            "Attack with a Set, or pass and keep dice for defence. Not sure? Ask for a hint.": (
                me.dice and not me.passed
            ),
            "The dice are spent. As GM, start the next round.": True,
        }
        is_guided = 0 < scene.round <= _GUIDED_ROUNDS
        return next(text for text, now in moments.items() if now) if is_guided else ""


def _unmanned(fighter: Fighter) -> bool:
    return bool(fighter.auto or fighter.autoplay)
