"""Ki combat, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence

from dantian.games.ki import moves, techniques
from dantian.games.ki.display import cards
from dantian.games.ki.fields import FIELDS
from dantian.games.ki.house_rules import PRESETS, KiRules
from dantian.games.ki.odds import panels, previews
from dantian.games.ki.rules import (
    answers,
    attacks,
    aura,
    barriers,
    bouts,
    budget,
    challenges,
    charging,
    contests,
    effects,
    figures,
    hiding,
    hits,
    joining,
    order,
    posts,
    power,
    releasing,
    summons,
    technique_kinds,
    technique_use,
)
from dantian.games.ki.state import FRESH_POST, Arena, Fighter, KiAct, KiState, KiView
from dantian.kit import Auditing, Command, Game, Question, Sparring, Tactics


class Ki(Game[Fighter, Arena, KiRules]):
    name = "ki"
    title = "Ki combat"
    summary = "Power levels, charged blasts and a budget for every post."
    credit = "The Ki rules of the ALTDBZ chat role-play, from a page that names no author."
    sheet, board, house_rules = Fighter, Arena, KiRules
    topics = (
        joining,
        figures,
        bouts,
        challenges,
        posts,
        budget,
        order,
        attacks,
        answers,
        hits,
        contests,
        charging,
        releasing,
        aura,
        power,
        hiding,
        techniques,
        technique_use,
        technique_kinds,
        effects,
        barriers,
        summons,
        panels,
    )
    fields = FIELDS
    presets = PRESETS
    crowd_fields = "team", "state"
    open_fields = frozenset(
        {"state", "team", "summoner", "challenging", "incoming", "wins", "losses", "draws"}
    )
    starter_pack = "starter.toml"
    first_question = contests.QUESTION
    first_steps = (
        ("Bring in a fighter. All their figures follow from a power level.", "Ren: join pl 1500"),
        ("Now a rival.", "Mara: join pl 2k"),
        ("A line with no name is the GM's. Start the fight.", "fight"),
        (
            "A post is worth 30% of PL. Semicolons join its parts.",
            "Ren: punch Mara 10%; blast Mara 20%",
        ),
        ("The defender answers each attack, then acts.", "Mara: take; block 200; kick Ren"),
        ("Charging takes the whole post, and hits harder later.", "Ren: take; charge blast"),
    )

    arrive = staticmethod(bouts.welcome)
    duties = staticmethod(moves.duties)
    offers = staticmethod(moves.offers)
    blur = staticmethod(hiding.blur)
    guess = staticmethod(hiding.guess)
    card = staticmethod(cards.card)
    details = staticmethod(cards.details)
    scene = staticmethod(cards.scene)
    picture = staticmethod(cards.picture)
    odds = staticmethod(previews.preview)

    def decide(self, act: KiAct, command: Command) -> None:
        rules = act.rules
        command.decide(act)
        if act.rules is not rules:
            for fighter in act.state.cast.values():
                figures.rescale(act, rules, fighter)

    def finish(self, act: KiAct) -> None:
        me = act.state.cast.get(act.speaker or "")
        if me and me.post.pl is not None:
            posts.require_answered(act)  # an aura or a release may come before the answers
            order.end_post(act, me)
        elif me and me.post.did and not me.incoming and not act.board.bout_of(me):
            act.change(me, post=FRESH_POST)
        hits.settle_fallen(act)
        hiding.settle_sensed(act)
        summons.dismiss_spent(act)
        before = act.state
        bouts.settle(act)
        if act.state is not before:
            summons.dismiss_spent(act)

    def leave(self, act: KiAct, sheet: Fighter) -> None:
        bouts.withdraw(act, act.change(sheet, incoming=()))

    def rejoin(self, sheet: Fighter) -> joining.Join:
        return joining.Join(pl=sheet.normal_pl, team=sheet.team, techniques=sheet.techniques)

    def groups(self, state: KiState) -> Mapping[str, Sequence[str]]:
        return {f"Bout {bout.number}": bout.fighters for bout in state.board.bouts}

    def ways_past(self, view: KiView, sheet: Fighter) -> Iterable[Command]:
        return order.Skip(fighter=sheet.name), bouts.Forfeit(fighter=sheet.name)

    def conceals(self, sheet: Fighter) -> frozenset[str] | None:
        return None if sheet.sensed is None else frozenset({"sensed"})

    def vocabulary(self, state: KiState, kind: str) -> Iterable[str]:
        if kind == "attack":
            shelf = techniques.Technique.shelf(state).values()
            return (*techniques.BASIC, *(known.name for known in shelf if known.rate is not None))
        if kind == "team":
            return dict.fromkeys(fighter.team for fighter in state.cast.values() if fighter.team)
        return super().vocabulary(state, kind)

    # Only those who use these tools pay for their imports.

    def auditing(self) -> Auditing[Fighter, Arena, KiRules]:
        from dantian.games.ki.audit.allowances import KiAuditing

        return KiAuditing()

    def questions(self) -> Iterable[type[Question]]:
        from dantian.games.ki.odds.questions import Duel

        return (Duel,)

    def tactics(self) -> Tactics[Fighter, Arena, KiRules]:
        from dantian.games.ki.bots.tactics import KiTactics

        return KiTactics()

    def sparring(self) -> Sparring[Fighter, Arena, KiRules]:
        from dantian.games.ki.bots.strategies import Bouts

        return Bouts()


GAME = Ki()
