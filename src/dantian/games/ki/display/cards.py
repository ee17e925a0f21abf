"""How fighters and bouts look."""

from collections.abc import Iterator

from dantian.games.ki.rules import figures, hits
from dantian.games.ki.state import Fighter, KiView
from dantian.kit import Bar, Fact, Note, Panel, Part, counted, shown, spell


def card(view: KiView, fighter: Fighter) -> Iterator[Part]:
    rules, level = view.state.rules, figures.pl(fighter)
    for pool in figures.POOLS:
        yield Bar(pool.title(), getattr(fighter, pool), figures.full(rules, fighter, pool), pool)
    yield Bar("Power", level, fighter.normal_pl, "pl")
    if charge := fighter.charge:
        cap = figures.charge_cap(rules, charge.technique, level)
        label = f"{'Paused' if charge.paused else 'Charging'} {charge.attack}"
        yield Bar(label, charge.amount, max(cap, charge.amount), "charge")
    if fighter.sensed is not None:
        yield Fact("Sensed PL", fighter.sensed, "sensed")
    yield Fact(
        "Budget left" if fighter.post.used else "Budget", figures.left(rules, fighter), "budget"
    )
    yield Fact("Speed", figures.speed(rules, fighter), "speed")
    if fighter.standing:
        yield Fact("Looks", hits.injury(rules, fighter), "durability")
    else:
        yield Fact("State", fighter.state, "state")
    if fighter.team:
        yield Fact("Team", fighter.team, "team")
    for effect in fighter.effects:
        left = f"{counted(effect.posts, 'post')} left" if effect.posts else "in force"
        yield Fact(effect.name, left, "effects")
    for attack in fighter.incoming:
        attacker = view.name(attack.attacker)
        yield Note(
            f"Incoming: {attack.attack} from {attacker}, {spell(attack.notation)}",
            "incoming",
        )


def details(view: KiView, fighter: Fighter) -> Iterator[Part]:
    rules = view.state.rules
    force = f"ready, force {shown(figures.aura_force(rules, fighter))}"
    yield Fact("Aura", force if fighter.auras < rules.aura_uses else "spent", "aura")
    yield Fact("A significant hit", figures.significant(rules, fighter), "pl")
    if rules.dodge_limit is not None:
        yield Fact("Dodges left", max(0, rules.dodge_limit - fighter.dodges), "dodges")
    if fighter.techniques:
        yield Fact("Techniques", ", ".join(fighter.techniques), "techniques")
    yield Fact(
        "Record", f"{fighter.wins} won, {fighter.losses} lost, {fighter.draws} drawn", "wins"
    )


def scene(view: KiView) -> Iterator[Panel]:
    cast = view.state.cast
    for bout in view.state.board.bouts:
        turn = bout.waiting[0] if view.state.rules.turn_order == "fixed" else None
        names = [
            cast[id_].name + (" (to post)" if id_ == turn else "")
            for id_ in bout.order
            if id_ in cast
        ]
        if names:
            yield Panel(
                f"Bout {bout.number}", (Fact("Order", " → ".join(names)),), f"round {bout.round}"
            )


def picture(view: KiView, fighter: Fighter) -> dict[str, object]:
    """The head of the web's post composer."""
    rules = view.state.rules
    return {
        "budget": Bar(
            "Left in this post", figures.left(rules, fighter), figures.budget(rules, fighter)
        ),
        "incoming": [(attack, view.name(attack.attacker)) for attack in fighter.incoming],
    }
