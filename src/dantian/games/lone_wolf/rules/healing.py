"""Recovery: Paths, Kharma and rest."""

from typing import Annotated, Literal

from dantian.games.lone_wolf.house_rules import WolfRules
from dantian.games.lone_wolf.rules import damage, figures, imbalances
from dantian.games.lone_wolf.rules.rolling import require_living
from dantian.games.lone_wolf.state import Fighter, Imbalance, WolfAct, private
from dantian.kit import (
    EVERYONE,
    Character,
    Choice,
    Command,
    Help,
    Illegal,
    Labelled,
    Mark,
    RealDice,
    Rule,
    Text,
    Whole,
    counted,
)

PATHS = Rule(
    "lone-wolf.paths",
    Mark.TEXT,
    "Following an Imbalance's Harmonious Path gives 1 Kharma; its Discordant Path gives 1 Kharma "
    "and 1 Zui. Each kind of Imbalance has its own two Paths, which the GM may rewrite for one "
    "Imbalance.",
)
PATH_LIMIT = Rule(
    "lone-wolf.path-limit",
    Mark.READING,
    "One Path per Imbalance per scene, from Rank 1. It is claimed for role-play, so the GM can "
    "veto it. Zui is counted, and nothing more.",
)
HEALING = Rule(
    "lone-wolf.healing",
    Mark.TEXT,
    "In a Real-time or slower scene, 2 Kharma lower an Imbalance by 1 Rank. At Rank 0 it is gone "
    "when the scene ends.",
)
PART_PAYMENT = Rule(
    "lone-wolf.part-payment",
    Mark.READING,
    "One heals only one's own Imbalances. `heal NAME kharma 1` pays a part, which is kept, and a "
    "plain `heal` pays what is missing for one Rank.",
)
REST = Rule("lone-wolf.rest", Mark.CONTEXT, "Rest restores 1d10 Health an hour. Imbalances stay.")
STANDING_UP = Rule("lone-wolf.standing-up", Mark.READING, "Any rest stands the Vanquished up.")

Way = Literal["harmonious", "discordant"]

_PATHS = {
    "physical": ("nurse it, and put up with the care", "strain it, against all advice"),
    "emotional": ("heed counsel, and resist its pull", "spurn counsel, and give in to it"),
    "spiritual": ("be purified, by meditation, charms or the holy", "defy it, and court ill luck"),
}


def path_text(imbalance: Imbalance, way: Way) -> str:
    harmonious, discordant = _PATHS[imbalance.kind]
    if way == "harmonious":
        return imbalance.harmonious or harmonious
    return imbalance.discordant or discordant


def missing(rules: WolfRules, imbalance: Imbalance) -> int:
    """The Kharma that would heal the next Rank."""
    return max(0, rules.heal_cost - imbalance.kharma_paid)


def _ranked(rule: Rule, fighter: Fighter, name: str) -> Imbalance:
    require_living(rule, fighter)
    imbalance = imbalances.borne(fighter, name)
    if not imbalance.rank:
        raise Illegal(rule, "{} bears {} at Rank 0.", fighter, imbalance.title).hint(
            "It goes by itself when the scene ends."
        )
    return imbalance


def restore(act: WolfAct, rule: Rule, fighter: Fighter, health: int) -> None:
    most = max(fighter.health, figures.full_health(act.rules, fighter))
    act.adjust(rule, fighter, "health", min(most, fighter.health + health))


class Path(Command):
    """Claim Kharma for playing out a Path to Recovery."""

    verb = "path"
    example = "Nuke: path left leg harmonious"
    imbalance: imbalances.Named
    way: Annotated[Way, Choice(Way)]

    def decide(self, act: WolfAct) -> None:
        me = act.me
        imbalance = _ranked(PATH_LIMIT, me, self.imbalance)
        if imbalance.path_taken:
            raise Illegal(
                PATH_LIMIT, "{} has followed a Path for {} in this scene.", me, imbalance.title
            ).hint("Claim it again in the next.")
        imbalances.put(act, me, imbalance.but(path_taken=True))
        told = private(me, f"{imbalance.title}: {path_text(imbalance, self.way).rstrip('.')}")
        act.say(PATHS, "{} follows the {} Path for {}.", me, self.way.title(), told)
        act.adjust(PATHS, me, "kharma", me.kharma + act.rules.path_kharma)
        if self.way == "discordant":
            act.adjust(PATHS, me, "zui", me.zui + act.rules.path_zui)


class RewritePaths(Command):
    """Rewrite the Paths to Recovery of one Imbalance."""

    verb = "paths"
    by = "gm"
    example = 'paths Nuke left leg: harmonious "use the crutch", discordant "race the children"'
    target: Annotated[str, Character()]
    imbalance: imbalances.Named
    harmonious: Annotated[str, Text(), Labelled(), Help("In quotes")] = ""
    discordant: Annotated[str, Text(), Labelled(), Help("In quotes")] = ""

    def decide(self, act: WolfAct) -> None:
        target = act.named(self.target, benched=True)
        old = imbalances.borne(target, self.imbalance)
        new = old.but(
            harmonious=self.harmonious or old.harmonious,
            discordant=self.discordant or old.discordant,
        )
        imbalances.put(act, target, new)
        act.say(
            PATHS,
            "The Paths for {}'s {}. Harmonious: {}. Discordant: {}.",
            target,
            private(target, new.title),
            path_text(new, "harmonious").rstrip("."),
            path_text(new, "discordant").rstrip("."),
        )


class Heal(Command):
    """Spend Kharma on one of your Imbalances."""

    verb = "heal"
    example = "Nuke: heal left leg"
    imbalance: imbalances.Named
    kharma: Annotated[
        int | None, Whole(1), Labelled(), Help("By default, what one Rank still needs")
    ] = None

    def decide(self, act: WolfAct) -> None:
        me, cost = act.me, act.rules.heal_cost
        if act.board.action:
            raise Illegal(HEALING, "Nobody heals with Kharma in an Action scene.").hint(
                "Wait for a Real-time or Montage scene."
            )
        imbalance = _ranked(HEALING, me, self.imbalance)
        needed = missing(act.rules, imbalance)
        amount, most = self.kharma or needed, needed + (imbalance.rank - 1) * cost
        if amount > most:
            raise Illegal(
                PART_PAYMENT, "Healing {} takes only {} Kharma.", imbalance.title, most
            ).hint("Pay that, or less.")
        if amount > me.kharma:
            part = (
                f", or pay a part: heal {imbalance.label} kharma {me.kharma}" if me.kharma else "."
            )
            raise Illegal(
                HEALING, "That takes {} Kharma, and {} has {}.", amount, me, me.kharma
            ).hint("Follow a Path to earn more{}", part)
        ranks, paid = divmod(cost - needed + amount, cost)
        act.say(HEALING, "{} tends {}.", me, private(me, imbalance.title))
        act.adjust(HEALING, me, "kharma", me.kharma - amount)
        if paid:
            act.say(PART_PAYMENT, "{} of {} is paid towards a Rank.", private(me, paid), cost)
        tended = imbalance.but(kharma_paid=paid)
        imbalances.set_rank(act, HEALING, me, tended, imbalance.rank - ranks)


class Rest(Command):
    """Let a character, or all, rest for some hours."""

    verb = "rest"
    by = "gm"
    example = "rest all 8"
    character: Annotated[str, Character(everyone=True)]
    hours: Annotated[int, Whole(1, 100)]
    dice: Annotated[
        tuple[int | str, ...], RealDice(), Help("Real dice, one an hour, for one character")
    ] = ()

    def concerns(self, act: WolfAct, sheet: Fighter) -> bool:
        return not sheet.benched and sheet.state != "dead"

    def decide(self, act: WolfAct) -> None:
        if self.character == EVERYONE:
            resting = [fighter for fighter in act.state.on_stage() if self.concerns(act, fighter)]
        else:
            resting = [act.named(self.character, benched=True)]
            require_living(REST, resting[0])
        if not resting:
            raise Illegal(REST, "There is nobody to rest.").hint("A character must join first.")
        sides = act.rules.rest_die
        real = RealDice.faces(self.dice, self.hours, sides=sides)
        if real and (resting[1:] or len(real) != self.hours or max(real) > sides):
            raise Illegal(REST, "Real dice are one d{} an hour, for one character.", sides).hint(
                "Name one and enter {}, or enter none.", counted(self.hours, "die", "dice")
            )
        for fighter in resting:
            act.paragraph()
            act.say(REST, "{} rests for {}.", fighter, counted(self.hours, "hour"))
            faces = act.roll(self.hours, real, sides=sides)
            rolled = private(fighter, f"{' '.join(map(str, faces))} = {sum(faces)}")
            act.say(REST, "{}: {}.", "Entered" if real else "Rolled", rolled)
            restore(act, REST, fighter, sum(faces))
            if not fighter.standing:
                act.say(STANDING_UP, "{} is back up.", act.change(fighter, state="standing"))
            damage.recall_deadly(act, fighter)
