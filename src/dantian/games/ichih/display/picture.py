"""What the web's spell builder is given: the wheel, the parts of a spell, and Fortunes to tick."""

from dantian.games.ichih.elements import CYCLE, NATURES, Element, cohorts
from dantian.games.ichih.rules import fortunes, pricing
from dantian.games.ichih.state import Caster, IChihView


def picture(view: IChihView, caster: Caster) -> dict[str, object]:
    state = view.state
    return {
        "usable": pricing.usable(state.rules, caster),
        "elements": [
            {
                "name": element,
                "cohorts": cohorts(element),
                "subjects": list(dict.fromkeys(_subjects(element))),
                "fortunes": fortunes.checklist(state, caster, element),
            }
            for element in CYCLE
        ],
    }


def _subjects(element: Element) -> list[str]:
    """All that a part in this element can begin with."""
    nature = NATURES[element]
    changes = [f"{way} {name}" for way in ("raise", "lower") for name in (nature.yin, nature.yang)]
    shared = [f"{element} and {other}" for other in CYCLE if other != element]
    return [element, nature.soul, *changes, *shared]
