"""What a character's offers and the GM's have in common."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from dantian.games.lone_wolf.house_rules import Mechanical
from dantian.games.lone_wolf.rules import figures, techniques, wounds
from dantian.games.lone_wolf.state import Fighter, WolfState, WolfView
from dantian.kit import Command, Offer

_RECOMMENDED = {"set"}
"""The rules say which Set is best. All else is for people to choose."""


def offer(
    command: type[Command], label: str, group: str, note: str = "", /, **fields: Any
) -> Iterator[Offer]:
    """A list is a field's choices, the likeliest first. With none to choose, there is no move."""
    choices = {name: value for name, value in fields.items() if isinstance(value, list)}
    if all(choices.values()):
        firsts = {name: values[0] for name, values in choices.items()}
        unchosen = [name for name in choices if choices[name][1:] and name not in _RECOMMENDED]
        yield Offer(command(**fields | firsts), choices, label, group, note, unchosen)


def using(state: WolfState, me: Fighter, benefit: techniques.Benefit, plain: Offer) -> Offer:
    cost = techniques.price(state, me, benefit)[0]
    return plain._replace(
        command=plain.command.but(using=(benefit.name,)),
        label=f"{plain.label}, using {benefit.name}",
        note=f"{f'{cost} Prana' if cost else 'Free'}: {', '.join(benefit.clauses())}",
    )


def boosted(state: WolfState, me: Fighter, what: str, offers: Iterable[Offer]) -> Iterator[Offer]:
    """Each offer, and then the same with each Technique or weapon that helps it."""
    for plain in offers:
        yield plain
        yield from (using(state, me, b, plain) for b in techniques.boosting(state, me, what))


def penalty_field(view: WolfView, targets: Iterable[Fighter]) -> dict[str, Any]:
    """The Mechanical Penalties of a new Imbalance, unless none of the targets could take one."""
    rules = view.state.rules
    if not any(figures.can_choose(rules, f) or not view.knows(f.id) for f in targets):
        return {}
    return {"mechanical": list(dict.fromkeys([rules.default_penalty, *get_args(Mechanical)]))}


def wounding(
    view: WolfView, command: type[Command], target: Fighter, training: wounds.Training, **more: bool
) -> Iterator[Offer]:
    """A fresh wound, with its penalty, or else a worse one."""
    name, how = target.name, ", Deadly" if more else ""
    fresh = [site for site in wounds.sites_for(view.state, training) if not target.imbalance(site)]
    fields = {"target": name, "site": fresh, **penalty_field(view, [target]), **more}
    yield from offer(command, f"wound {name}{how}", "Wound", **fields)
    hurt = [imbalance.name for imbalance in target.imbalances if imbalance.kind == "physical"]
    label = f"worsen a wound of {name}{how}"
    yield from offer(command, label, "Wound", target=name, site=hurt, **more)
