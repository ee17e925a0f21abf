"""What the web's spell builder is given: intents, elements, Modifiers and ready spells."""

from dantian.games.ichih.elements import CYCLE, POLARITIES, cohorts
from dantian.games.ichih.intents import INTENTS, QUESTION
from dantian.games.ichih.rules import book, fortunes, modifiers, pricing, receipt
from dantian.games.ichih.rules.library import TableSpell
from dantian.games.ichih.spells import MODIFIERS, Spell
from dantian.games.ichih.state import Caster, IChihState, IChihView


def picture(view: IChihView, caster: Caster) -> dict[str, object]:
    state, rules = view.state, view.state.rules
    return {
        "question": QUESTION,
        "intents": [(intent, intent.polarities(rules)) for intent in INTENTS],
        "elements": [
            {
                "name": element,
                "known": element in pricing.usable(rules, caster),
                "cohorts": cohorts(element),
                "fortunes": fortunes.checklist(state, caster, element),
            }
            for element in CYCLE
        ],
        "difficulties": {
            polarity: pricing.bounded(rules, pricing.raw_difficulty(rules, caster, polarity))
            for polarity in POLARITIES
        },
        "levels": {modifier: modifiers.names(state, modifier) for modifier in MODIFIERS},
        "spells": {
            spell.name: _ready(state, caster, spell)
            for spell in book.within_reach(state, caster).values()
        },
    }


def _ready(state: IChihState, caster: Caster, spell: Spell) -> dict[str, object]:
    entry = None if spell in caster.book else TableSpell.find(state, spell.name)
    return {
        "elements": spell.elements,
        "note": (entry and entry.note) or str(spell),
        "credit": entry.credit if entry else "From your book",
        "price": receipt.in_brief(pricing.price(state, caster, spell)),
        "cells": {
            "polarity": [spell.polarity],
            "parts": list(map(str, spell.parts)),
            **{str(modifier): [str(level)] for modifier, level in spell.modifiers.items()},
        },
    }
