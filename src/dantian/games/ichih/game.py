"""I Chih, as the engine sees it."""

from collections.abc import Callable, Iterable, Mapping

from dantian.games.ichih import elements, moves, spells
from dantian.games.ichih.display import cards, picture, prices
from dantian.games.ichih.fields import FIELDS
from dantian.games.ichih.house_rules import PRESETS, IChihRules
from dantian.games.ichih.odds import advice, spell_odds, splits
from dantian.games.ichih.rules import (
    answers,
    book,
    casting,
    effects,
    endings,
    fortunes,
    joining,
    library,
    modifiers,
    ordinary_tests,
    planning,
    pricing,
    rolling,
    rolls,
)
from dantian.games.ichih.state import Caster, IChihAct, IChihState, IChihView, World
from dantian.kit import Command, Duty, Game, Offer, Panel, Part, Question


class IChih(Game[Caster, World, IChihRules]):
    name = "ichih"
    title = "I Chih"
    summary = "Spells of the five elements, priced and weighed before any Yugen is paid."
    credit = (
        "A fan's clarification of multiple-element I Chih, from an unsigned page of the Ten Do "
        "site, with context from fan digests of the hsien's book."
    )
    sheet, board, house_rules = Caster, World, IChihRules
    topics = (
        elements,
        joining,
        spells,
        planning,
        modifiers,
        pricing,
        fortunes,
        casting,
        rolls,
        rolling,
        effects,
        answers,
        endings,
        ordinary_tests,
        book,
        library,
        prices,
        spell_odds,
        splits,
        advice,
    )
    fields = FIELDS
    presets = PRESETS
    copied_fields = ("book",)
    open_fields = frozenset({"colours", "bearing", "outcome"})
    starter_pack = "starter.toml"
    first_steps = (
        (
            "Bring in a caster, with the ratings that their spells will need.",
            "Yan: join affinity metal, tieh tan 4, di tan 3, dex 4, int 2, yang 4, yugen 10, "
            "willpower 3",
        ),
        (
            "Plan a spell to see its price. Planning is free.",
            "Yan: plan yang raise dexterity 1, raise intelligence 3, continuance 1",
        ),
        (
            "White is Metal's colour, so it buys off a success. Ask what else would help.",
            "Yan: wear white; advise",
        ),
        ("One roll will hardly do. A ritual adds up many.", "Yan: ritual"),
        ("Let the referee roll, or enter real dice.", "Yan: roll until done"),
        ("A line with no name is the GM's. End the scene, and its spells.", "scene"),
    )

    def decide(self, act: IChihAct, command: Command) -> None:
        before = act.state
        command.decide(act)
        planning.announce_new_prices(act, before)

    def duties(self, state: IChihState) -> Iterable[Duty]:
        return moves.duties(state)

    def offers(self, view: IChihView, sheet: Caster | None) -> Iterable[Offer]:
        return moves.for_caster(view, sheet) if sheet else moves.for_gm(view)

    def blur(self, state: IChihState, knows: Callable[[str], bool]) -> IChihState:
        cast = {id_: caster.as_seen(knows) for id_, caster in state.cast.items()}
        return state._replace(cast=cast)

    def guess(self, state: IChihState, sheet: Caster) -> Caster:
        """Middling in everything."""
        attributes, wu_tan = dict.fromkeys(elements.ATTRIBUTES, 2), dict.fromkeys(elements.CYCLE, 2)
        return sheet.but(attributes=attributes, wu_tan=wu_tan, yin=5, yang=5, yugen=5, willpower=5)

    def card(self, view: IChihView, sheet: Caster) -> Iterable[Part]:
        return cards.card(view, sheet)

    def details(self, view: IChihView, sheet: Caster) -> Iterable[Part]:
        return cards.details(view, sheet)

    def scene(self, view: IChihView) -> Iterable[Panel]:
        return cards.scene(view)

    def odds(self, view: IChihView, sheet: Caster, command: Command) -> Iterable[Panel]:
        caster = view.known(sheet.name)
        yield from spell_odds.for_command(view, caster, command)
        yield from advice.beside_plan(view, caster, command)

    def rejoin(self, sheet: Caster) -> joining.Join:
        return joining.Join.of(sheet)

    def questions(self) -> Iterable[type[Question]]:
        from dantian.games.ichih.odds.questions import QUESTIONS

        return QUESTIONS

    def picture(self, view: IChihView, sheet: Caster) -> Mapping[str, object]:
        return picture.picture(view, sheet)

    def vocabulary(self, state: IChihState, kind: str) -> Iterable[str]:
        if kind == "spell":
            own = (spell.name for caster in state.cast.values() for spell in caster.book)
            return dict.fromkeys((*own, *super().vocabulary(state, kind)))
        if kind == "effect":
            return dict.fromkeys(endings.name_of(e) for c in state.cast.values() for e in c.effects)
        if kind in spells.MODIFIERS:
            return modifiers.names(state, kind).values()
        return super().vocabulary(state, kind)


GAME = IChih()
