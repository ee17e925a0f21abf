"""Lone Wolf Fists, as the engine sees it."""

from collections.abc import Iterable

from dantian.games.lone_wolf.display import cards
from dantian.games.lone_wolf.fields import FIELDS, imbalance_names, of_imbalance
from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.moves import duties, gm_offers, offers
from dantian.games.lone_wolf.odds import panels
from dantian.games.lone_wolf.rules import (
    actions,
    afflictions,
    aggravation,
    attacks,
    choosing,
    damage,
    dramatic,
    figures,
    healing,
    healing_others,
    imbalances,
    joining,
    rolling,
    scenes,
    sets,
    settling,
    techniques,
    wounds,
)
from dantian.games.lone_wolf.state import DEADLY, Fighter, Scene, WolfAct, WolfState, WolfView
from dantian.kit import Command, Field, Game, Offer, Question, Sparring, Tactics


class LoneWolf(Game[Fighter, Scene, WolfRules]):
    name = "lone-wolf"
    title = "Lone Wolf Fists"
    summary = "Sets of dice, and wounds that last: Imbalances, from the blow to the cure."
    credit = (
        "The draft Imbalance rules of Lone Wolf Fists (Tian Shang), from an unsigned post by the "
        "game's designer, who traces the idea to Weapons of the Gods and Legends of the Wulin. "
        "The context is from fan material, mostly for the later published edition."
    )
    sheet, board, house_rules = Fighter, Scene, WolfRules
    topics = (
        joining,
        scenes,
        sets,
        rolling,
        actions,
        attacks,
        damage,
        imbalances,
        wounds,
        aggravation,
        choosing,
        figures,
        dramatic,
        healing,
        healing_others,
        techniques,
        afflictions,
        settling,
        panels,
    )
    fields = FIELDS
    crowd_fields = "team", "state"
    open_fields = frozenset({"state", "team", "initiative", "incoming", "damage", "wounds"})
    starter_pack = "starter.toml"
    first_question = joining.WHO_PLAYS
    first_steps = (
        (
            "Bring in a hero. Effort is the dice they roll.",
            "Nuke: join effort 7, focus 2, chakra 2, pool 3, recovery 6, boxes 8, aura 20",
        ),
        ("Now a rival, who rolls and defends unasked.", "Crane: join effort 3, boxes 7, auto"),
        ("A line with no name is the GM's. Start a fight.", "scene action; round; initiative"),
        ("Enter real dice, or just say roll. Equal faces form a Set.", "Nuke: roll 7 7 7 7 7 3 3"),
        (
            "Five 7s are 57. Name the wound that it will leave.",
            "Nuke: attack Crane 57 left arm effort",
        ),
        ("See the wound, with its two penalties.", "show Crane"),
        ("Each round opens with a choice.", "round"),
        ("Crane can fight through the pain, with fewer dice.", "Crane: choose left arm mechanical"),
    )

    rejoin = staticmethod(joining.rejoin)
    guess = staticmethod(joining.guess)
    duties = staticmethod(duties.duties)
    unasked = staticmethod(settling.automatic_moves)
    leave = staticmethod(settling.withdraw)
    card = staticmethod(cards.card)
    details = staticmethod(cards.details)
    scene = staticmethod(cards.scene)
    picture = staticmethod(cards.picture)
    odds = staticmethod(panels.previewed)

    def decide(self, act: WolfAct, command: Command) -> None:
        before = act.state
        command.decide(act)
        if act.rules is not before.rules:  # a house rule can seal slots and close Chakra too
            for fighter in before.cast.values():
                imbalances.take_losses(act, fighter, before.rules)
                figures.rescale(act, fighter, before.rules)

    def offers(self, view: WolfView, sheet: Fighter | None) -> Iterable[Offer]:
        return offers.for_fighter(view, sheet) if sheet else gm_offers.for_gm(view)

    def ways_past(self, view: WolfView, sheet: Fighter) -> Iterable[Command]:
        return settling.Settle(character=sheet.name), settling.Skip(character=sheet.name)

    def questions(self) -> Iterable[type[Question]]:
        from dantian.games.lone_wolf.odds.questions import QUESTIONS

        return QUESTIONS

    def tactics(self) -> Tactics[Fighter, Scene, WolfRules]:
        from dantian.games.lone_wolf.bots.tactics import WolfTactics

        return WolfTactics()

    def sparring(self) -> Sparring[Fighter, Scene, WolfRules]:
        from dantian.games.lone_wolf.bots.strategies import Skirmish

        return Skirmish()

    def field(self, name: str) -> Field | None:
        return super().field(name) or of_imbalance(name)

    def vocabulary(self, state: WolfState, kind: str) -> Iterable[str]:
        shelved = super().vocabulary
        match kind:
            case "imbalance":
                borne = (i.label for f in state.cast.values() for i in f.imbalances)
                return dict.fromkeys([*borne, *imbalance_names(state)])
            case "form":
                return imbalance_names(state)
            case "curse":
                return afflictions.that_can_be(state, "spiritual", imbalance_names(state))
            case "benefit":
                return [*shelved(state, "technique"), *shelved(state, "weapon")]
            case "training":
                return [*shelved(state, "site"), DEADLY]
            case "team":
                return dict.fromkeys(f.team for f in state.cast.values() if f.team)
        return shelved(state, kind)


GAME = LoneWolf()
