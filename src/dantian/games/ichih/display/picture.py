"""What the web's spell builder is given: the wheel, the parts of a spell, and Fortunes to tick."""

from dantian.games.ichih.elements import CYCLE, cohorts
from dantian.games.ichih.rules import fortunes, pricing
from dantian.games.ichih.spells import usual_parts
from dantian.games.ichih.state import Caster, IChihView


def picture(view: IChihView, caster: Caster) -> dict[str, object]:
    state = view.state
    return {
        "usable": pricing.usable(state.rules, caster),
        "elements": [
            {
                "name": element,
                "cohorts": cohorts(element),
                "subjects": [str(part).removesuffix(" 1") for part in usual_parts(element)],
                "fortunes": fortunes.checklist(state, caster, element),
            }
            for element in CYCLE
        ],
    }
