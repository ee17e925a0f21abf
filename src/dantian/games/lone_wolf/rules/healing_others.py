"""Healing others: the Spirit transfer, and magical healing."""

from typing import Annotated

from dantian.games.lone_wolf.house_rules import Mechanical, WolfRules
from dantian.games.lone_wolf.rules import (
    actions,
    afflictions,
    aggravation,
    dramatic,
    healing,
    imbalances,
    rolling,
    techniques,
    wounds,
)
from dantian.games.lone_wolf.rules.sets import RANK, Pick, SetSlot
from dantian.games.lone_wolf.rules.techniques import Technique
from dantian.games.lone_wolf.state import Fighter, Imbalance, Kind, WolfAct, WolfState, private
from dantian.kit import Character, Choice, Command, Help, Illegal, Labelled, Mark, Phrase, Rule

TRANSFER = Rule(
    "lone-wolf.transfer",
    Mark.TEXT,
    "A healer whose Spirit result reaches Rank 6 can move an Imbalance. It keeps its kind, its "
    "Rank and the Kharma paid towards it. The healer picks the new form, within the usual limits, "
    "and the new Mechanical Penalty. The GM has the last word.",
)
TRANSFER_TERMS = Rule(
    "lone-wolf.transfer-terms",
    Mark.READING,
    "Mastery and Techniques count towards the 6. Too low a Set, or a form that the patient bears "
    "already, is refused. The Imbalance stays Deadly if it was, and is Dramatic until chosen anew. "
    "It takes effect at once, and the GM or the patient's player can veto it.",
)
MAGICAL_HEALING = Rule(
    "lone-wolf.magical-healing", Mark.TEXT, "Magical healing is whatever its Technique says."
)


def suffices(rules: WolfRules, spirit: int) -> bool:
    """Whether a Spirit action that comes to so much can move an Imbalance."""
    return spirit // RANK >= rules.transfer_rank


def new_forms(state: WolfState, healer: Fighter, patient: Fighter, kind: Kind) -> list[str]:
    if kind == "physical":
        names = wounds.sites_for(state, healer.training)
    else:
        names = aggravation.within_reach(state, healer, kind)
    return [name for name in names if patient.imbalance(name) is None]


class Transfer(actions.Adjustable):
    """Move an Imbalance to a new place, with a Spirit action of Rank 6."""

    verb = "transfer"
    example = "Sage: transfer Nuke left leg to right arm effort with 54"
    patient: Annotated[str, Character()]
    imbalance: imbalances.Named
    to: Annotated[imbalances.Form, Labelled(), Help("Its new form, of the same kind")]
    mechanical: Annotated[
        Mechanical | None, Choice(Mechanical), Help("Its new Mechanical Penalty")
    ] = None
    set: Annotated[Pick, SetSlot(), Labelled("with"), Help("The Set for the Spirit action")]
    about: imbalances.About = ""

    def decide(self, act: WolfAct) -> None:
        patient = act.view.known(act.named(self.patient).name)
        rolling.require_living(TRANSFER, patient)
        old = imbalances.borne(patient, self.imbalance)
        self._check_form(act, patient, old)
        reckoning = self.reckon(act, self.set, "action", "spirit")
        if not suffices(act.rules, reckoning.total):
            raise Illegal(
                TRANSFER_TERMS,
                "A transfer takes Spirit Rank {}, and {} comes to Rank {}.",
                act.rules.transfer_rank,
                reckoning.value,
                reckoning.total // RANK,
            ).hint("Add a Technique, or hold dice for a larger Set.")
        actions.perform(act, actions.SKILLS, reckoning, "spirit", "acts with Spirit")
        act.paragraph()
        new = old.but(
            name=afflictions.spelling(act.state, old.kind, self.to),
            mechanical=self.mechanical or act.rules.default_penalty,
            about=self.about,
            in_force="dramatic",
            chosen=None,
            harmonious="",
            discordant="",
        )
        moved = private(patient, f"from {old.title} to {new.title}, still at Rank {new.rank}")
        act.say(TRANSFER, "{}'s Imbalance moves {}.", patient, moved)
        imbalances.place(act, patient, new, old, anew=True)
        act.grant_veto(patient)
        act.flag(TRANSFER_TERMS, "The GM or {}'s player may veto this.", patient)

    def _check_form(self, act: WolfAct, patient: Fighter, old: Imbalance) -> None:
        free = ", ".join(new_forms(act.view.state, act.me, patient, old.kind)) or "none"
        way_out = "Open to this healer: {}.", free
        if patient.imbalance(self.to, self.about):
            raise Illegal(TRANSFER_TERMS, "{} bears {} already.", patient, self.to).hint(*way_out)
        if afflictions.kind_of(act.state, self.to) not in (None, old.kind):
            raise Illegal(TRANSFER, "{} must stay {}.", old.name, old.kind.title()).hint(*way_out)
        imbalances.require_object(old.kind, self.to, self.about)
        imbalances.require_penalty(act, patient, self.to, self.mechanical)
        if old.kind == "physical":
            wounds.require_site(act.view.state, self.to, act.me.training)
        else:
            aggravation.require_reach(act.view.state, act.me, old.kind, self.to)


def mendable(technique: Technique, patient: Fighter) -> list[Imbalance]:
    borne = patient.imbalances if technique.mends else ()
    return [i for i in borne if i.rank and technique.only in (None, i.kind)]


class Use(Command):
    """Use a healing Technique."""

    verb = "use"
    example = "Sage: use Knitting Breath on Nuke for left leg"
    technique: Annotated[str, Phrase("technique", known_first=True)]
    patient: Annotated[str | None, Character(after=("on",)), Help("By default, yourself")] = None
    imbalance: Annotated[
        imbalances.Named, Labelled("for"), Help("What it mends; by default, the worst")
    ] = ""

    def decide(self, act: WolfAct) -> None:
        rolling.require_ready(act)
        technique = techniques.benefit_named(act.state, act.me, self.technique)
        if not isinstance(technique, Technique) or not (technique.heals or technique.mends):
            raise Illegal(MAGICAL_HEALING, "{} does not heal.", technique.name).hint(
                "Add it to an action: using {}", technique.name
            )
        patient = act.named(self.patient or act.me.name)
        rolling.require_living(MAGICAL_HEALING, patient)
        mended = self._mended(act, technique, patient)
        act.say(MAGICAL_HEALING, "{} uses {} on {}.", act.me, technique.name, patient)
        act.gist("{} uses {} on {}.", act.me, technique.name, patient)
        techniques.pay(act, technique)
        if technique.heals:
            healing.restore(act, MAGICAL_HEALING, patient, technique.heals)
        if mended:
            rank = max(0, mended.rank - technique.mends)
            imbalances.set_rank(act, MAGICAL_HEALING, patient, mended, rank)
        dramatic.remind(act, act.me, "spirit")

    def _mended(self, act: WolfAct, technique: Technique, patient: Fighter) -> Imbalance | None:
        fitting = mendable(technique, patient)
        if self.imbalance:
            named = imbalances.borne(act.view.known(patient.name), self.imbalance)
            fitting = [imbalance for imbalance in fitting if imbalance is named]
        # On a hidden sheet the Technique is simply spent, since a refusal would tell.
        if not fitting and (self.imbalance or not technique.heals) and act.view.knows(patient.id):
            raise Illegal(
                MAGICAL_HEALING, "{} finds nothing there to mend in {}.", technique.name, patient
            ).hint("See what it does ({}).", technique.summary)
        return max(fitting, key=lambda imbalance: imbalance.rank, default=None)
